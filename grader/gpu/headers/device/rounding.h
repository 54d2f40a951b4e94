// Arithmetic and conversions in a chosen rounding mode, and reinterpretations of a value's bits.
#pragma once
#include "instruction.h"

#define __WARPBOOK_ROUNDED_ARITHMETIC(prefix, fma, T, holder, type, suffix, mode) \
    __WARPBOOK_PTX2(prefix##add_##suffix, "add." mode type, T, holder)            \
    __WARPBOOK_PTX2(prefix##sub_##suffix, "sub." mode type, T, holder)            \
    __WARPBOOK_PTX2(prefix##mul_##suffix, "mul." mode type, T, holder)            \
    __WARPBOOK_PTX2(prefix##div_##suffix, "div." mode type, T, holder)            \
    __WARPBOOK_PTX3(fma##_##suffix, "fma." mode type, T, holder)                  \
    __WARPBOOK_PTX1(prefix##rcp_##suffix, "rcp." mode type, T, holder, T, holder) \
    __WARPBOOK_PTX1(prefix##sqrt_##suffix, "sqrt." mode type, T, holder, T, holder)

// Conversions both ways between one real type and one integer type.
#define __WARPBOOK_ROUNDED_PAIR(Real, holder, type, name, Integer, integer_holder, integer_type, suffix, mode)      \
    __WARPBOOK_PTX1(__##Real##2##name##_##suffix, "cvt." mode "i" integer_type type, Integer, integer_holder, Real, \
                    holder)                                                                                         \
    __WARPBOOK_PTX1(__##name##2##Real##_##suffix, "cvt." mode type integer_type, Real, holder, Integer, integer_holder)

#define __WARPBOOK_ROUNDED_CONVERSIONS(Real, holder, type, suffix, mode)                   \
    __WARPBOOK_ROUNDED_PAIR(Real, holder, type, int, int, "r", ".s32", suffix, mode)       \
    __WARPBOOK_ROUNDED_PAIR(Real, holder, type, uint, unsigned, "r", ".u32", suffix, mode) \
    __WARPBOOK_ROUNDED_PAIR(Real, holder, type, ll, long long, "l", ".s64", suffix, mode)  \
    __WARPBOOK_ROUNDED_PAIR(Real, holder, type, ull, unsigned long long, "l", ".u64", suffix, mode)

#define __WARPBOOK_ROUNDING_MODE(suffix, mode)                                   \
    __WARPBOOK_ROUNDED_ARITHMETIC(__f, __fmaf, float, "f", ".f32", suffix, mode) \
    __WARPBOOK_ROUNDED_ARITHMETIC(__d, __fma, double, "d", ".f64", suffix, mode) \
    __WARPBOOK_ROUNDED_CONVERSIONS(float, "f", ".f32", suffix, mode)             \
    __WARPBOOK_ROUNDED_CONVERSIONS(double, "d", ".f64", suffix, mode)            \
    __WARPBOOK_PTX3(__fmaf_ieee_##suffix, "fma." mode ".f32", float, "f")        \
    __WARPBOOK_PTX1(__double2float_##suffix, "cvt." mode ".f32.f64", float, "f", double, "d")

__WARPBOOK_ROUNDING_MODE(rn, "rn")
__WARPBOOK_ROUNDING_MODE(rz, "rz")
__WARPBOOK_ROUNDING_MODE(ru, "rp")
__WARPBOOK_ROUNDING_MODE(rd, "rm")

__WARPBOOK_PTX1(__saturatef, "cvt.sat.f32.f32", float, "f", float, "f")

__WARPBOOK_DEVICE int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
__WARPBOOK_DEVICE unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
__WARPBOOK_DEVICE float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
__WARPBOOK_DEVICE float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
__WARPBOOK_DEVICE long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
__WARPBOOK_DEVICE double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
__WARPBOOK_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__WARPBOOK_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__WARPBOOK_DEVICE double __hiloint2double(int high, int low) {
    return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}
