// CUDA's intrinsics for the host compiler, written from their documentation in the plainest way.
#pragma once
#include <algorithm>
#include <fenv.h>
#include <math.h>
#include <stdint.h>

#define __host__
#define __device__
#define __forceinline__ inline

using std::max;
using std::min;
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }

inline int __popc(uint32_t x) { return __builtin_popcount(x); }
inline int __popcll(uint64_t x) { return __builtin_popcountll(x); }
inline int __clz(uint32_t x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(uint64_t x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(uint32_t x) { return x ? __builtin_ctz(x) + 1 : 0; }
inline int __ffsll(uint64_t x) { return x ? __builtin_ctzll(x) + 1 : 0; }

inline uint64_t __brevll(uint64_t x) {
    uint64_t reversed = 0;
    for (int i = 0; i < 64; i++) reversed = reversed << 1 | (x >> i & 1);
    return reversed;
}
inline uint32_t __brev(uint32_t x) { return __brevll(x) >> 32; }

inline int __mulhi(int a, int b) { return (int64_t)a * b >> 32; }
inline uint32_t __umulhi(uint32_t a, uint32_t b) { return (uint64_t)a * b >> 32; }
inline int64_t __mul64hi(int64_t a, int64_t b) { return (__int128)a * b >> 64; }
inline uint64_t __umul64hi(uint64_t a, uint64_t b) { return (unsigned __int128)a * b >> 64; }
inline int __mul24(uint32_t a, uint32_t b) { return (int64_t)((int)(a << 8) >> 8) * ((int)(b << 8) >> 8); }
inline uint32_t __umul24(uint32_t a, uint32_t b) { return (a & 0xffffff) * (b & 0xffffff); }

inline uint64_t joined(uint32_t low, uint32_t high) { return (uint64_t)high << 32 | low; }
inline uint32_t __funnelshift_l(uint32_t a, uint32_t b, uint32_t by) { return joined(a, b) << by % 32 >> 32; }
inline uint32_t __funnelshift_lc(uint32_t a, uint32_t b, uint32_t by) { return joined(a, b) << min(by, 32u) >> 32; }
inline uint32_t __funnelshift_r(uint32_t a, uint32_t b, uint32_t by) { return joined(a, b) >> by % 32; }
inline uint32_t __funnelshift_rc(uint32_t a, uint32_t b, uint32_t by) { return joined(a, b) >> min(by, 32u); }

inline uint32_t __byte_perm(uint32_t a, uint32_t b, uint32_t selector) {
    uint32_t result = 0;
    for (int i = 0; i < 4; i++) result |= (joined(a, b) >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

inline uint32_t __sad(int a, int b, uint32_t sum) { return sum + llabs((int64_t)a - b); }
inline uint32_t __usad(uint32_t a, uint32_t b, uint32_t sum) { return sum + llabs((int64_t)a - b); }
inline int __hadd(int a, int b) { return ((int64_t)a + b) >> 1; }
inline uint32_t __urhadd(uint32_t a, uint32_t b) { return ((uint64_t)a + b + 1) >> 1; }

template <class T> T __dp4a(T a, T b, T c) {
    typedef std::conditional_t<std::is_signed_v<T>, int8_t, uint8_t> Byte;
    uint32_t sum = c;
    for (int i = 0; i < 32; i += 8) sum += (Byte)(a >> i) * (Byte)(b >> i);
    return sum;
}

#define LANEWISE(name, Lane, value)                                       \
    inline uint32_t name(uint32_t x, uint32_t y) {                        \
        uint32_t result = 0;                                              \
        for (unsigned i = 0; i < 32; i += 8 * sizeof(Lane)) {             \
            int a = (Lane)(x >> i), b = (Lane)(y >> i);                   \
            result |= (uint32_t)(std::make_unsigned_t<Lane>)(value) << i; \
        }                                                                 \
        return result;                                                    \
    }
LANEWISE(__vaddus4, uint8_t, min(a + b, 255))
LANEWISE(__vsubss2, int16_t, std::clamp(a - b, -32768, 32767))
LANEWISE(__vabsdiffu4, uint8_t, abs(a - b))
LANEWISE(__vmaxs2, int16_t, max(a, b))
LANEWISE(__vcmplts4, int8_t, -(a < b))

inline float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
inline int __float2int_rn(float x) { return (int)rintf(x); }
inline int __double2int_ru(double x) { return (int)ceil(x); }

// The volatiles keep the operation between the two changes of mode.
#define ROUNDED(name, Result, T, mode, value)                              \
    inline Result name(volatile T a, volatile T b = 0, volatile T c = 0) { \
        (void)b, (void)c;                                                  \
        fesetround(mode);                                                  \
        volatile Result result = value;                                    \
        fesetround(FE_TONEAREST);                                          \
        return result;                                                     \
    }
ROUNDED(__fadd_rz, float, float, FE_TOWARDZERO, a + b)
ROUNDED(__fadd_ru, float, float, FE_UPWARD, a + b)
ROUNDED(__fmul_rd, float, float, FE_DOWNWARD, (a * b))
ROUNDED(__fdiv_ru, float, float, FE_UPWARD, a / b)
ROUNDED(__fmaf_rz, float, float, FE_TOWARDZERO, fmaf(a, b, c))
ROUNDED(__fsqrt_rd, float, float, FE_DOWNWARD, sqrtf(a))
ROUNDED(__dadd_rd, double, double, FE_DOWNWARD, a + b)
ROUNDED(__dmul_ru, double, double, FE_UPWARD, (a * b))
ROUNDED(__ddiv_rz, double, double, FE_TOWARDZERO, a / b)
ROUNDED(__double2float_rd, float, double, FE_DOWNWARD, a)
ROUNDED(__int2float_rz, float, int, FE_TOWARDZERO, a)
ROUNDED(__ull2float_ru, float, uint64_t, FE_UPWARD, a)
ROUNDED(__ll2double_rd, double, int64_t, FE_DOWNWARD, a)
