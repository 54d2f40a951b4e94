// The calls about errors and devices.
#include "gpu/runtime/runtime.h"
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

cudaError_t cudaPeekAtLastError(void) { return FORWARD(OP_LAST_ERROR, .value = warpbook_last_error); }

cudaError_t cudaGetLastError(void) {
    cudaError_t error = FORWARD(OP_LAST_ERROR, .value = warpbook_last_error);
    warpbook_last_error = cudaSuccess;
    return error;
}

cudaError_t cudaDriverGetVersion(int *version) { return FORWARD(OP_VERSION, .outputs = {AT(version)}); }
cudaError_t cudaRuntimeGetVersion(int *version) { return FORWARD(OP_VERSION, .outputs = {AT(version)}); }
cudaError_t cudaGetDeviceCount(int *count) { return FORWARD(OP_DEVICE_COUNT, .outputs = {AT(count)}); }
cudaError_t cudaGetDevice(int *device) { return FORWARD(OP_GET_DEVICE, .outputs = {AT(device)}); }

cudaError_t cudaSetDevice(int device) {
    cudaError_t error = FORWARD(OP_SET_DEVICE, .value = device);
    if (error == cudaSuccess) warpbook_device = device;
    return error;
}

cudaError_t cudaInitDevice(int device, unsigned int device_flags, unsigned int flags) {
    int current = warpbook_device;
    cudaError_t error = FORWARD(OP_SET_DEVICE, .value = device);
    if (error != cudaSuccess || !(flags & cudaInitDeviceFlagsAreValid)) return error;
    warpbook_device = device;
    error = FORWARD(OP_SET_DEVICE_FLAGS, .flags = device_flags);
    warpbook_device = current;
    return error;
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted) {
    cudaError_t error = FORWARD(OP_GET_DEVICE, .outputs = {wanted ? AT(device) : 0});
    if (error == cudaSuccess) *device = 0; // all the cards are alike
    return error;
}

cudaError_t cudaGetDeviceFlags(unsigned int *flags) { return FORWARD(OP_GET_DEVICE_FLAGS, .outputs = {AT(flags)}); }
cudaError_t cudaSetDeviceFlags(unsigned int flags) { return FORWARD(OP_SET_DEVICE_FLAGS, .flags = flags); }

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    return FORWARD(OP_PROPERTIES, .outputs = {AT(properties)}, .value = device);
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device) {
    return FORWARD(OP_ATTRIBUTE, .outputs = {AT(value)}, .value = device, .other = attribute);
}

cudaError_t cudaDeviceGetPCIBusId(char *id, int length, int device) {
    struct cudaDeviceProp card = {0};
    cudaError_t error = FORWARD(OP_PROPERTIES, .outputs = {id && length > 0 ? AT(&card) : 0}, .value = device);
    if (error == cudaSuccess)
        snprintf(id, length, "%04X:%02X:%02X.0", card.pciDomainID, card.pciBusID, card.pciDeviceID);
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
    return FORWARD(OP_GET_LIMIT, .outputs = {AT(value)}, .other = limit);
}

cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
    return FORWARD(OP_SET_LIMIT, .other = limit, .bytes = value);
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config) {
    return FORWARD(OP_GET_PREFERENCE, .outputs = {AT(config)}, .other = PREFERENCE_CACHE);
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config) {
    return FORWARD(OP_SET_PREFERENCE, .other = PREFERENCE_CACHE, .value = config);
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config) {
    return FORWARD(OP_GET_PREFERENCE, .outputs = {AT(config)}, .other = PREFERENCE_BANK_SIZE);
}

cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
    return FORWARD(OP_SET_PREFERENCE, .other = PREFERENCE_BANK_SIZE, .value = config);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
    return FORWARD(OP_PRIORITY_RANGE, .outputs = {AT(least), AT(greatest)});
}

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
    return FORWARD(OP_CAN_ACCESS_PEER, .outputs = {AT(can)}, .value = device, .other = peer);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags) {
    return FORWARD(OP_ENABLE_PEER, .value = peer, .flags = flags);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) { return FORWARD(OP_DISABLE_PEER, .value = peer); }
cudaError_t cudaDeviceSynchronize(void) { return FORWARD(OP_DEVICE_SYNCHRONIZE); }
cudaError_t cudaThreadSynchronize(void) { return FORWARD(OP_DEVICE_SYNCHRONIZE); }
cudaError_t cudaDeviceReset(void) { return FORWARD(OP_DEVICE_RESET); }
cudaError_t cudaThreadExit(void) { return FORWARD(OP_DEVICE_RESET); }

// As on a real card, these do nothing when no profiler is attached.
cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
