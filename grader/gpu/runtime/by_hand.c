// The calls that do more than send one request, or less. forwarded.c makes the rest.
#include "gpu/runtime/call.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/watched.h"
#include <stdio.h>

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) {
#define CUDA_ERROR(name, value, text) \
    case name:                        \
        return #name;
#include "gpu/headers/driver_errors.h"
#undef CUDA_ERROR
    }
    return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) {
#define CUDA_ERROR(name, value, text) \
    case name:                        \
        return text;
#include "gpu/headers/driver_errors.h" // NOLINT(readability-duplicate-include)
#undef CUDA_ERROR
    }
    return "unrecognized error code";
}

cudaError_t cudaGetLastError(void) {
    cudaError_t error = FORWARD(cudaGetLastError, .value = warpbook_last_error);
    warpbook_last_error = cudaSuccess;
    return error;
}

cudaError_t cudaSetDevice(int device) {
    cudaError_t error = FORWARD(cudaSetDevice, .value = device);
    if (error == cudaSuccess) warpbook_device = device;
    return error;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    cudaError_t error = FORWARD(cudaGetDevice, .outputs = {wanted ? AT(device) : 0});
    if (error == cudaSuccess) *device = 0; // all the cards are alike
    return error;
}

cudaError_t cudaDeviceGetPCIBusId(char *id, int length, int device) {
    struct cudaDeviceProp card = {0};
    cudaError_t error =
        FORWARD(cudaGetDeviceProperties, .outputs = {id && length > 0 ? AT(&card) : 0}, .value = device);
    if (error == cudaSuccess)
        snprintf(id, length, "%04X:%02X:%02X.0", card.pciDomainID, card.pciBusID, card.pciDeviceID);
    return error;
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent) {
    struct cudaPitchedPtr made = {.xsize = extent.width, .ysize = extent.height};
    cudaError_t error = FORWARD(cudaMallocPitch, .outputs = {pointer ? AT(&made.ptr) : 0, AT(&made.pitch)},
                                .extent = {extent.width, extent.height, extent.depth});
    if (error == cudaSuccess) *pointer = made;
    return error;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned int flags) {
    cudaError_t error = FORWARD(cudaHostRegister, .address = AT(pointer), .bytes = bytes, .flags = flags);
    if (error == cudaSuccess) warpbook_watch_registered(AT(pointer), bytes);
    return error;
}

cudaError_t cudaHostUnregister(void *pointer) {
    cudaError_t error = FORWARD(cudaHostUnregister, .address = AT(pointer));
    if (error == cudaSuccess) warpbook_watch_registered(AT(pointer), 0);
    return error;
}

cudaError_t __warpbookBestBlockSize(int *grid_size, int *block_size, const void *kernel, size_t shared_bytes,
                                    int block_size_limit) {
    Request request = {.code = REQUEST_cudaOccupancyMaxPotentialBlockSize,
                       .symbol = AT(kernel),
                       .outputs = {AT(grid_size), AT(block_size)},
                       .bytes = shared_bytes,
                       .value = block_size_limit};
    return warpbook_call(&request, "cudaOccupancyMaxPotentialBlockSize");
}

// As on a real card, these do nothing when no profiler is attached.
cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
