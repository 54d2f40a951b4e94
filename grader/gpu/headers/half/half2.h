// __half2: two halves in a word, and the functions that work on both.
#pragma once
#include "half.h"

struct __align__(4) __half2_raw {
    unsigned short x, y;
};

struct __align__(4) __half2 {
    __half x, y;

    __half2() = default;
    __WARPBOOK_BOTH constexpr __half2(const __half &low, const __half &high) : x(low), y(high) {}
    __WARPBOOK_BOTH __half2(const __half2_raw &raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
    __WARPBOOK_BOTH operator __half2_raw() const { return {x.__bits, y.__bits}; }
};

typedef __half2 half2, __nv_half2, nv_half2;

__WARPBOOK_BOTH __half2 make_half2(__half x, __half y) { return {x, y}; }
__WARPBOOK_BOTH __half2 __halves2half2(__half low, __half high) { return {low, high}; }
__WARPBOOK_BOTH __half2 __half2half2(__half a) { return {a, a}; }
__WARPBOOK_BOTH __half2 __float2half2_rn(float x) { return {x, x}; }
__WARPBOOK_BOTH __half2 __floats2half2_rn(float low, float high) { return {low, high}; }
__WARPBOOK_BOTH __half2 __float22half2_rn(float2 a) { return {a.x, a.y}; }
__WARPBOOK_BOTH float2 __half22float2(__half2 a) { return {__half2float(a.x), __half2float(a.y)}; }
__WARPBOOK_BOTH __half __low2half(__half2 a) { return a.x; }
__WARPBOOK_BOTH __half __high2half(__half2 a) { return a.y; }
__WARPBOOK_BOTH float __low2float(__half2 a) { return a.x; }
__WARPBOOK_BOTH float __high2float(__half2 a) { return a.y; }
__WARPBOOK_BOTH __half2 __low2half2(__half2 a) { return {a.x, a.x}; }
__WARPBOOK_BOTH __half2 __high2half2(__half2 a) { return {a.y, a.y}; }
__WARPBOOK_BOTH __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
__WARPBOOK_BOTH __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }
__WARPBOOK_BOTH __half2 __lowhigh2highlow(__half2 a) { return {a.y, a.x}; }

#define __WARPBOOK_EACH_OF_1(name, single) \
    __WARPBOOK_BOTH __half2 name(__half2 a) { return {single(a.x), single(a.y)}; }
#define __WARPBOOK_EACH_OF_2(name, single) \
    __WARPBOOK_BOTH __half2 name(__half2 a, __half2 b) { return {single(a.x, b.x), single(a.y, b.y)}; }
#define __WARPBOOK_EACH_OF_3(name, single)                          \
    __WARPBOOK_BOTH __half2 name(__half2 a, __half2 b, __half2 c) { \
        return {single(a.x, b.x, c.x), single(a.y, b.y, c.y)};      \
    }

#define __WARPBOOK_HALF2_ARITHMETIC(name, op)                                                              \
    __WARPBOOK_EACH_OF_2(__h##name##2, __h##name)                                                          \
    __WARPBOOK_EACH_OF_2(__h##name##2_rn, __h##name)                                                       \
    __WARPBOOK_EACH_OF_2(__h##name##2_sat, __h##name##_sat)                                                \
    __WARPBOOK_BOTH __half2 operator op(const __half2 &a, const __half2 &b) { return __h##name##2(a, b); } \
    __WARPBOOK_BOTH __half2 &operator op##=(__half2 &a, const __half2 &b) { return a = __h##name##2(a, b); }

__WARPBOOK_HALF2_ARITHMETIC(add, +)
__WARPBOOK_HALF2_ARITHMETIC(sub, -)
__WARPBOOK_HALF2_ARITHMETIC(mul, *)
__WARPBOOK_HALF2_ARITHMETIC(div, /)
__WARPBOOK_EACH_OF_1(__hneg2, __hneg)
__WARPBOOK_EACH_OF_1(__habs2, __habs)
__WARPBOOK_EACH_OF_1(__hisnan2, __hisnan)
__WARPBOOK_EACH_OF_2(__h2div, __hdiv)
__WARPBOOK_EACH_OF_2(__hmax2, __hmax)
__WARPBOOK_EACH_OF_2(__hmin2, __hmin)
__WARPBOOK_EACH_OF_2(__hmax2_nan, __hmax_nan)
__WARPBOOK_EACH_OF_2(__hmin2_nan, __hmin_nan)
__WARPBOOK_EACH_OF_3(__hfma2, __hfma)
__WARPBOOK_EACH_OF_3(__hfma2_sat, __hfma_sat)
__WARPBOOK_EACH_OF_3(__hfma2_relu, __hfma_relu)

// Treats each __half2 as a complex number.
__WARPBOOK_BOTH __half2 __hcmadd(__half2 a, __half2 b, __half2 c) {
    return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

#define __WARPBOOK_HALF2_TESTS(name)                                                                                \
    __WARPBOOK_EACH_OF_2(__h##name##2, __h##name)                                                                   \
    __WARPBOOK_BOTH bool __hb##name##2(__half2 a, __half2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
    __WARPBOOK_BOTH unsigned __h##name##2_mask(__half2 a, __half2 b) {                                              \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;                                   \
    }
#define __WARPBOOK_HALF2_COMPARISON(name, op, operator_form) \
    __WARPBOOK_HALF2_TESTS(name)                             \
    __WARPBOOK_HALF2_TESTS(name##u)                          \
    __WARPBOOK_BOTH bool operator op(const __half2 &a, const __half2 &b) { return __hb##operator_form##2(a, b); }

__WARPBOOK_COMPARISONS(__WARPBOOK_HALF2_COMPARISON)
__WARPBOOK_HALF_STEP(__half2, ++, +, __float2half2_rn(1))
__WARPBOOK_HALF_STEP(__half2, --, -, __float2half2_rn(1))
__WARPBOOK_BOTH __half2 operator+(const __half2 &a) { return a; }
__WARPBOOK_BOTH __half2 operator-(const __half2 &a) { return __hneg2(a); }
