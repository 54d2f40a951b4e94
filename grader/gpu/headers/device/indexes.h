// threadIdx, blockIdx, blockDim, gridDim and warpSize. Reading a member reads a special register.
#pragma once

#define __WARPBOOK_AXIS(axis, source)                   \
    __declspec(property(get = __##axis)) unsigned axis; \
    static __WARPBOOK_DEVICE unsigned __##axis() { return __nvvm_read_ptx_sreg_##source##_##axis(); }

#define __WARPBOOK_INDEX(name, source)                                                  \
    struct __warpbook_##name {                                                          \
        __WARPBOOK_AXIS(x, source)                                                      \
        __WARPBOOK_AXIS(y, source)                                                      \
        __WARPBOOK_AXIS(z, source)                                                      \
        __WARPBOOK_DEVICE operator uint3() const { return uint3{__x(), __y(), __z()}; } \
        __WARPBOOK_DEVICE operator dim3() const { return dim3(__x(), __y(), __z()); }   \
    };                                                                                  \
    static const __device__ __warpbook_##name name = {};

__WARPBOOK_INDEX(threadIdx, tid)
__WARPBOOK_INDEX(blockIdx, ctaid)
__WARPBOOK_INDEX(blockDim, ntid)
__WARPBOOK_INDEX(gridDim, nctaid)

static const __device__ int warpSize = 32;
