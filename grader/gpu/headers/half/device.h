// What only device code can do with halves: mathematics, shuffles and atomics.
#pragma once
#include "half2.h"

#define __WARPBOOK_HALF_FUNCTION(name)                                                   \
    __WARPBOOK_DEVICE __half h##name(__half a) { return name((double)__half2float(a)); } \
    __WARPBOOK_DEVICE __half2 h2##name(__half2 a) { return {h##name(a.x), h##name(a.y)}; }

__WARPBOOK_HALF_FUNCTION(ceil)
__WARPBOOK_HALF_FUNCTION(cos)
__WARPBOOK_HALF_FUNCTION(exp)
__WARPBOOK_HALF_FUNCTION(exp10)
__WARPBOOK_HALF_FUNCTION(exp2)
__WARPBOOK_HALF_FUNCTION(floor)
__WARPBOOK_HALF_FUNCTION(log)
__WARPBOOK_HALF_FUNCTION(log10)
__WARPBOOK_HALF_FUNCTION(log2)
__WARPBOOK_HALF_FUNCTION(rint)
__WARPBOOK_HALF_FUNCTION(rsqrt)
__WARPBOOK_HALF_FUNCTION(sin)
__WARPBOOK_HALF_FUNCTION(sqrt)
__WARPBOOK_HALF_FUNCTION(tanh)
__WARPBOOK_HALF_FUNCTION(trunc)
__WARPBOOK_DEVICE __half hrcp(__half a) { return __half(1) / a; }
__WARPBOOK_DEVICE __half2 h2rcp(__half2 a) { return {hrcp(a.x), hrcp(a.y)}; }

#define __WARPBOOK_HALF_SHUFFLES(name, Lane)                                                \
    __WARPBOOK_SHUFFLE_AS(name, Lane, __half2, int)                                         \
    __WARPBOOK_DEVICE __half name(unsigned mask, __half value, Lane lane, int width = 32) { \
        return __ushort_as_half(name(mask, (int)value.__bits, lane, width));                \
    }

__WARPBOOK_HALF_SHUFFLES(__shfl_sync, int)
__WARPBOOK_HALF_SHUFFLES(__shfl_up_sync, unsigned)
__WARPBOOK_HALF_SHUFFLES(__shfl_down_sync, unsigned)
__WARPBOOK_HALF_SHUFFLES(__shfl_xor_sync, int)

__WARPBOOK_ATOMIC_IN(__warpbook_add_halves, unsigned short, "h", "atom.add.noftz.f16")
__WARPBOOK_ATOMIC_IN(__warpbook_add_halves, unsigned, "r", "atom.add.noftz.f16x2")

__WARPBOOK_DEVICE __half atomicAdd(__half *address, __half value) {
    return __ushort_as_half(__warpbook_add_halves(&address->__bits, value.__bits));
}

__WARPBOOK_DEVICE __half2 atomicAdd(__half2 *address, __half2 value) {
    return __builtin_bit_cast(__half2, __warpbook_add_halves((unsigned *)address, __builtin_bit_cast(unsigned, value)));
}
