// The calls that copy and set memory. Each is a box of rows and slices to the virtual GPU.
#include "gpu/runtime/runtime.h"

#define LAYOUT(start, row_pitch, rows) \
    { .address = start, .pitch = row_pitch, .slice_rows = rows }
#define FLAT(to_address, from_address, bytes) \
    .to = LAYOUT(to_address, bytes, 1), .from = LAYOUT(from_address, bytes, 1), .extent = {bytes, 1, 1}
#define IN_STREAM(more_flags) .flags = TRANSFER_ASYNC | (more_flags), .stream = AT(stream)

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind) {
    return FORWARD(OP_COPY, FLAT(AT(to), AT(from), bytes), .value = kind);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return FORWARD(OP_COPY, FLAT(AT(to), AT(from), bytes), .value = kind, IN_STREAM(0));
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t bytes) {
    return FORWARD(OP_COPY_PEER, FLAT(AT(to), AT(from), bytes), .value = to_device, .other = from_device);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t bytes,
                                cudaStream_t stream) {
    return FORWARD(OP_COPY_PEER, FLAT(AT(to), AT(from), bytes), .value = to_device, .other = from_device, IN_STREAM(0));
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                               enum cudaMemcpyKind kind) {
    return FORWARD_ABOUT(symbol, OP_COPY_TO_SYMBOL, FLAT(offset, AT(from), bytes), .value = kind);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    enum cudaMemcpyKind kind, cudaStream_t stream) {
    return FORWARD_ABOUT(symbol, OP_COPY_TO_SYMBOL, FLAT(offset, AT(from), bytes), .value = kind, IN_STREAM(0));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset, enum cudaMemcpyKind kind) {
    return FORWARD_ABOUT(symbol, OP_COPY_FROM_SYMBOL, FLAT(AT(to), offset, bytes), .value = kind);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind, cudaStream_t stream) {
    return FORWARD_ABOUT(symbol, OP_COPY_FROM_SYMBOL, FLAT(AT(to), offset, bytes), .value = kind, IN_STREAM(0));
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                         enum cudaMemcpyKind kind) {
    return FORWARD(OP_COPY, .to = LAYOUT(AT(to), to_pitch, height), .from = LAYOUT(AT(from), from_pitch, height),
                   .extent = {width, height, 1}, .value = kind, .flags = TRANSFER_PITCHED);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    return FORWARD(OP_COPY, .to = LAYOUT(AT(to), to_pitch, height), .from = LAYOUT(AT(from), from_pitch, height),
                   .extent = {width, height, 1}, .value = kind, IN_STREAM(TRANSFER_PITCHED));
}

static Layout layout_at(struct cudaPitchedPtr array, struct cudaPos at) {
    return (Layout)LAYOUT(AT(array.ptr) + (at.z * array.ysize + at.y) * array.pitch + at.x, array.pitch, array.ysize);
}

static Extent extent_of(struct cudaExtent extent) { return (Extent){extent.width, extent.height, extent.depth}; }

// A missing description becomes a copy from NULL, which is refused.
#define BOX(copy)                                                                                       \
    .to = layout_at((copy)->dstPtr, (copy)->dstPos), .from = layout_at((copy)->srcPtr, (copy)->srcPos), \
    .extent = extent_of((copy)->extent), .value = (copy)->kind
static const struct cudaMemcpy3DParms no_box = {
    .srcPtr = {.pitch = 1, .ysize = 1}, .dstPtr = {.pitch = 1, .ysize = 1}, .extent = {1, 1, 1}};

cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) {
    return FORWARD(OP_COPY, BOX(copy ? copy : &no_box), .flags = TRANSFER_PITCHED);
}

cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy, cudaStream_t stream) {
    return FORWARD(OP_COPY, BOX(copy ? copy : &no_box), IN_STREAM(TRANSFER_PITCHED));
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) {
    return FORWARD(OP_SET, FLAT(AT(to), 0, bytes), .value = value);
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream) {
    return FORWARD(OP_SET, FLAT(AT(to), 0, bytes), .value = value, IN_STREAM(0));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return FORWARD(OP_SET, .to = LAYOUT(AT(to), pitch, height), .extent = {width, height, 1}, .value = value,
                   .flags = TRANSFER_PITCHED);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
    return FORWARD(OP_SET, .to = LAYOUT(AT(to), pitch, height), .extent = {width, height, 1}, .value = value,
                   IN_STREAM(TRANSFER_PITCHED));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent) {
    return FORWARD(OP_SET, .to = LAYOUT(AT(to.ptr), to.pitch, to.ysize), .extent = extent_of(extent), .value = value,
                   .flags = TRANSFER_PITCHED);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value, struct cudaExtent extent, cudaStream_t stream) {
    return FORWARD(OP_SET, .to = LAYOUT(AT(to.ptr), to.pitch, to.ysize), .extent = extent_of(extent), .value = value,
                   IN_STREAM(TRANSFER_PITCHED));
}
