// What the groups are built from: ranks, and shuffles of any plain type.
#pragma once
#include "../cuda_runtime.h"

namespace cooperative_groups {

__WARPBOOK_DEVICE unsigned __lane() { return __nvvm_read_ptx_sreg_laneid(); }
__WARPBOOK_DEVICE unsigned __rank_among(unsigned lanes) { return __popc(lanes & ((1u << __lane()) - 1)); }
__WARPBOOK_DEVICE unsigned __block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__WARPBOOK_DEVICE unsigned __block_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

enum __shuffle_mode { __by_index, __downward, __upward, __crosswise };

// Recursing over the words, rather than looping, keeps them in registers in the unoptimized build.
template <__shuffle_mode mode, int count>
__WARPBOOK_DEVICE void __shuffle_words(unsigned mask, int *words, int lane, int width) {
    if constexpr (mode == __by_index) *words = __shfl_sync(mask, *words, lane, width);
    if constexpr (mode == __downward) *words = __shfl_down_sync(mask, *words, lane, width);
    if constexpr (mode == __upward) *words = __shfl_up_sync(mask, *words, lane, width);
    if constexpr (mode == __crosswise) *words = __shfl_xor_sync(mask, *words, lane, width);
    if constexpr (count > 1) __shuffle_words<mode, count - 1>(mask, words + 1, lane, width);
}

template <__shuffle_mode mode, class T> __WARPBOOK_DEVICE T __shuffle(unsigned mask, T value, int lane, int width) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    __shuffle_words<mode, sizeof words / 4>(mask, words, lane, width);
    __builtin_memcpy(&value, words, sizeof value);
    return value;
}

} // namespace cooperative_groups
