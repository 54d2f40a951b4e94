// What the generated functions are written against, on the host and on the device. idioms.txt explains the names.
#pragma once
#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifndef __CUDACC__
#include "host_intrinsics.h"
#endif

#define HELPER __host__ __device__ __forceinline__

typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef __int128 i128;
typedef unsigned __int128 u128;

template <class T> struct alignas(2 * sizeof(T)) Two { T x, y; };
template <class T> struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Four { T x, y, z, w; };

// A type, its unsigned and signed forms, the type that its sums wrap in, and the start of its CUDA vectors' names.
// clang-format off
#define EACH_NARROW_TYPE(X)                                               \
    X(i8, u8, i8, u32, char)        X(u8, u8, i8, u32, uchar)             \
    X(i16, u16, i16, u32, short)    X(u16, u16, i16, u32, ushort)         \
    X(i32, u32, i32, u32, int)      X(u32, u32, i32, u32, uint)           \
    X(i64, u64, i64, u64, longlong) X(u64, u64, i64, u64, ulonglong)      \
    X(float, u32, i32, u32, float)  X(double, u64, i64, u64, double)
// clang-format on
#define EACH_WIDE_TYPE(X) X(i128, u128, i128, u128, ) X(u128, u128, i128, u128, )
#define EACH_TYPE(X) EACH_NARROW_TYPE(X) EACH_WIDE_TYPE(X)

template <class T> struct Forms;
#define FORMS(T, Unsigned, Signed, Wrapping, Pair, Quad) \
    template <> struct Forms<T> {                        \
        typedef Unsigned U;                              \
        typedef Signed S;                                \
        typedef Wrapping P;                              \
        typedef Pair V2;                                 \
        typedef Quad V4;                                 \
    };
#define WITH_OWN_VECTORS(T, U, S, P, name) FORMS(T, U, S, P, Two<T>, Four<T>)
#define WITH_CUDA_VECTORS(T, U, S, P, name) FORMS(T, U, S, P, name##2, name##4)
#ifdef __CUDACC__
EACH_NARROW_TYPE(WITH_CUDA_VECTORS)
#else
EACH_NARROW_TYPE(WITH_OWN_VECTORS)
#endif
EACH_WIDE_TYPE(WITH_OWN_VECTORS)

#define USING(type, first, second)                      \
    typedef type T;                                     \
    typedef Forms<T>::U U;                              \
    typedef Forms<T>::S S;                              \
    typedef Forms<T>::P P;                              \
    typedef Forms<T>::V2 V2;                            \
    typedef Forms<T>::V4 V4;                            \
    const int W = 8 * sizeof(T), k = first, n = second; \
    const u32 s = in.s, t = in.t

// One thread's operands: four of each type.
template <class T> struct alignas(16) Operands { T values[4]; };
#define AS_BASE(T, ...) , Operands<T>
struct Counts {
    u32 s, t;
};
struct Inputs : Counts EACH_TYPE(AS_BASE) {
    template <class T> HELPER const T *of() const { return Operands<T>::values; }
};

template <class T> constexpr bool is_real = (T)0.5 != 0;
template <class T> constexpr bool is_signed = (T)-1 < 0;

template <class U> HELPER constexpr U ones(int count) { return ((U)1 << count) - 1; }

template <class T> HELPER void exchange(T &a, T &b) {
    T old = a;
    a = b;
    b = old;
}

template <class T> HELPER bool divides(T a, T b) {
    return b != 0 && !(is_signed<T> && b == (T)-1 && a == (T)((typename Forms<T>::U)1 << (8 * sizeof(T) - 1)));
}

// A cast, but one that gives 0 for a real number that the integer type might not hold.
template <class To, class From> HELPER To to(From x) {
    if constexpr (is_real<From> && !is_real<To>) {
        constexpr From half = (From)((u128)1 << (8 * sizeof(To) - 1));
        if (is_signed<To> ? !(x >= -half && x < half) : !(x > -1 && x / 2 < half)) return 0;
    }
    return (To)x;
}

// Hosts and cards make different NaNs, so all count as one.
template <class T> HELPER typename Forms<T>::U bits(T x) {
    typename Forms<T>::U word;
    memcpy(&word, &x, sizeof x);
    if constexpr (is_real<T>) return __builtin_isnan(x) ? 1 : word;
    return word;
}

// Never a signalling NaN, on which the C library's fmin differs from a card's.
template <class T> HELPER T from_bits(typename Forms<T>::U word) {
    T x;
    memcpy(&x, &word, sizeof x);
    return __builtin_isnan(x) ? (T)NAN : x;
}

// Takes a value through a real call. The volatile hides from the optimizer that it comes back unchanged.
template <class T> __device__ __attribute__((noinline)) T same(T x) {
    volatile bool keep = true;
    return keep ? x : T{};
}
