// Intrinsics that treat a word as two 16-bit or four 8-bit integers.
#pragma once

// Defines a function whose every lane is `value`, an expression of that lane's a and b and its type's low and high.
// `join` is how lanes make the result: packed side by side, or summed.
#define __WARPBOOK_LANEWISE(name, Lane, parameters, join, value)               \
    __WARPBOOK_DEVICE unsigned name parameters {                               \
        const int bits = 8 * sizeof(Lane), ones = (1 << bits) - 1;             \
        const int low = (Lane)-1 < 0 ? -(ones + 1) / 2 : 0, high = low + ones; \
        unsigned result = 0;                                                   \
        for (int shift = 0; shift < 32; shift += bits) {                       \
            int a = (Lane)(x >> shift), b = (Lane)(y >> shift);                \
            result += join(value);                                             \
        }                                                                      \
        return result;                                                         \
    }
#define __WARPBOOK_PACKED(value) (unsigned)((value)&ones) << shift
#define __WARPBOOK_SUMMED(value) (value)

#define __WARPBOOK_SIMD_OF(name, sign, parameters, join, value)       \
    __WARPBOOK_LANEWISE(name##2, sign short, parameters, join, value) \
    __WARPBOOK_LANEWISE(name##4, sign char, parameters, join, value)
#define __WARPBOOK_SIMD(name, sign, value) \
    __WARPBOOK_SIMD_OF(name, sign, (unsigned x, unsigned y), __WARPBOOK_PACKED, value)
#define __WARPBOOK_SIMD_UNARY(name, value) \
    __WARPBOOK_SIMD_OF(name, signed, (unsigned x, unsigned y = 0), __WARPBOOK_PACKED, value)
#define __WARPBOOK_SIMD_BOTH_SIGNS(name, value) \
    __WARPBOOK_SIMD(name##s, signed, value) __WARPBOOK_SIMD(name##u, unsigned, value)
#define __WARPBOOK_SIMD_ORDER(name, test) \
    __WARPBOOK_SIMD_BOTH_SIGNS(__vcmp##name, -(test)) __WARPBOOK_SIMD_BOTH_SIGNS(__vset##name, test)

__WARPBOOK_SIMD_UNARY(__vabs, abs(a))
__WARPBOOK_SIMD_UNARY(__vabsss, min(abs(a), high))
__WARPBOOK_SIMD_UNARY(__vneg, -a)
__WARPBOOK_SIMD_UNARY(__vnegss, min(-a, high))
__WARPBOOK_SIMD(__vadd, unsigned, a + b)
__WARPBOOK_SIMD(__vaddss, signed, max(low, min(a + b, high)))
__WARPBOOK_SIMD(__vaddus, unsigned, min(a + b, high))
__WARPBOOK_SIMD(__vsub, unsigned, a - b)
__WARPBOOK_SIMD(__vsubss, signed, max(low, min(a - b, high)))
__WARPBOOK_SIMD(__vsubus, unsigned, max(low, a - b))
__WARPBOOK_SIMD(__vhaddu, unsigned, (a + b) >> 1)
__WARPBOOK_SIMD(__vcmpeq, unsigned, -(a == b))
__WARPBOOK_SIMD(__vcmpne, unsigned, -(a != b))
__WARPBOOK_SIMD(__vseteq, unsigned, a == b)
__WARPBOOK_SIMD(__vsetne, unsigned, a != b)
__WARPBOOK_SIMD_BOTH_SIGNS(__vabsdiff, abs(a - b))
__WARPBOOK_SIMD_BOTH_SIGNS(__vavg, (a + b + (a + b >= 0)) >> 1)
__WARPBOOK_SIMD_BOTH_SIGNS(__vmax, max(a, b))
__WARPBOOK_SIMD_BOTH_SIGNS(__vmin, min(a, b))
__WARPBOOK_SIMD_ORDER(ge, a >= b)
__WARPBOOK_SIMD_ORDER(gt, a > b)
__WARPBOOK_SIMD_ORDER(le, a <= b)
__WARPBOOK_SIMD_ORDER(lt, a < b)
__WARPBOOK_SIMD_OF(__vsads, signed, (unsigned x, unsigned y), __WARPBOOK_SUMMED, abs(a - b))
__WARPBOOK_SIMD_OF(__vsadu, unsigned, (unsigned x, unsigned y), __WARPBOOK_SUMMED, abs(a - b))
