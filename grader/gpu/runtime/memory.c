// The calls that allocate, describe and free memory.
#include "gpu/runtime/runtime.h"

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return FORWARD(OP_MALLOC, .outputs = {AT(pointer)}, .bytes = bytes);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
    return FORWARD(OP_MALLOC_PITCH, .outputs = {AT(pointer), AT(pitch)}, .extent = {width, height, 1});
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent) {
    struct cudaPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    cudaError_t error = FORWARD(OP_MALLOC_PITCH, .outputs = {pointer ? AT(&made.ptr) : 0, AT(&made.pitch)},
                                .extent = {extent.width, extent.height, extent.depth});
    if (error == cudaSuccess) *pointer = made;
    return error;
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    return FORWARD(OP_MALLOC, .outputs = {AT(pointer)}, .bytes = bytes, .stream = AT(stream));
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned int flags) {
    return FORWARD(OP_MALLOC_MANAGED, .outputs = {AT(pointer)}, .bytes = bytes, .flags = flags);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    return FORWARD(OP_MALLOC_HOST, .outputs = {AT(pointer)}, .bytes = bytes);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned int flags) {
    return FORWARD(OP_MALLOC_HOST, .outputs = {AT(pointer)}, .bytes = bytes, .flags = flags);
}

cudaError_t cudaFree(void *pointer) { return FORWARD(OP_FREE, .address = AT(pointer)); }
cudaError_t cudaFreeHost(void *pointer) { return FORWARD(OP_FREE_HOST, .address = AT(pointer)); }

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    return FORWARD(OP_FREE_ASYNC, .address = AT(pointer), .stream = AT(stream));
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned int flags) {
    cudaError_t error = FORWARD(OP_REGISTER, .address = AT(pointer), .bytes = bytes, .flags = flags);
    if (error == cudaSuccess) warpbook_watch_registered(AT(pointer), bytes);
    return error;
}

cudaError_t cudaHostUnregister(void *pointer) {
    cudaError_t error = FORWARD(OP_UNREGISTER, .address = AT(pointer));
    if (error == cudaSuccess) warpbook_watch_registered(AT(pointer), 0);
    return error;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned int flags) {
    return FORWARD(OP_MAPPED_POINTER, .outputs = {AT(on_device)}, .address = AT(on_host), .flags = flags);
}

cudaError_t cudaHostGetFlags(unsigned int *flags, void *on_host) {
    return FORWARD(OP_HOST_FLAGS, .outputs = {AT(flags)}, .address = AT(on_host));
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer) {
    return FORWARD(OP_POINTER_ATTRIBUTES, .outputs = {AT(attributes)}, .address = AT(pointer));
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    return FORWARD(OP_MEMORY_INFO, .outputs = {AT(available), AT(total)});
}

static int device_at(struct cudaMemLocation location) {
    if (location.type == cudaMemLocationTypeInvalid) return cudaInvalidDeviceId;
    return location.type == cudaMemLocationTypeDevice ? location.id : cudaCpuDeviceId;
}

// These three only say where managed memory had best lie, so checking them is all that there is to do.
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location, unsigned int flags,
                                 cudaStream_t stream) {
    return FORWARD(OP_ADVISE, .address = AT(pointer), .bytes = bytes, .value = device_at(location), .flags = flags,
                   .stream = AT(stream));
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location) {
    bool has_location = advice >= cudaMemAdviseSetPreferredLocation && advice != cudaMemAdviseUnsetPreferredLocation;
    return FORWARD(OP_ADVISE, .address = AT(pointer), .bytes = bytes, .other = advice,
                   .value = has_location ? device_at(location) : cudaCpuDeviceId);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes, unsigned int flags) {
    return FORWARD(OP_ADVISE, .address = AT(pointer), .bytes = bytes ? bytes : 1, .value = cudaCpuDeviceId,
                   .flags = flags, .stream = AT(stream));
}
