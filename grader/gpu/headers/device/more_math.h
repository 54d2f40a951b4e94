// The functions that CUDA adds to the math library. Each is computed in double, and its float form rounds that.
#pragma once

__WARPBOOK_REPLACEABLE double rsqrt(double x) { return 1 / sqrt(x); }
__WARPBOOK_REPLACEABLE double rcbrt(double x) { return 1 / cbrt(x); }
__WARPBOOK_REPLACEABLE double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }

// Folding the argument first is exact, so multiples of a half give exactly 0 and 1.
__WARPBOOK_REPLACEABLE double sinpi(double x) {
    double turn = remainder(x, 2.0), size = fabs(turn);
    double folded = size > 0.5 ? 1 - size : size;
    if (folded == 0) return copysign(0.0, x);
    return copysign(folded > 0.25 ? cos(M_PI * (0.5 - folded)) : sin(M_PI * folded), turn);
}

__WARPBOOK_REPLACEABLE double cospi(double x) {
    double size = fabs(remainder(x, 2.0));
    return size < 0.25 ? cos(M_PI * size) : sinpi(0.5 - size);
}

__WARPBOOK_REPLACEABLE double erfcx(double x) {
    if (x < 25) return exp(x * x) * erfc(x);
    double step = 1 / (2 * x * x), term = 1, sum = 1; // the asymptotic series
    for (int k = 1; k < 16; k += 2) sum += term *= -k * step;
    return sum * M_2_SQRTPI / 2 / x;
}

// Finds x >= 0 with erf(x) = head and erfc(x) = tail by Newton's method, from whichever of the two is more precise.
__WARPBOOK_BOTH double __warpbook_invert_erf(double head, double tail) {
    if (!(tail > 0)) return tail == 0 ? INFINITY : NAN;
    double x = head < 0.5 ? head : sqrt(-log(tail));
    for (int step = 0; step < 8; step++)
        x += (head < 0.5 ? (head - erf(x)) * exp(x * x) : log(erfc(x) / tail) * erfcx(x)) / M_2_SQRTPI;
    return x;
}

__WARPBOOK_REPLACEABLE double erfinv(double y) { return copysign(__warpbook_invert_erf(fabs(y), 1 - fabs(y)), y); }
__WARPBOOK_REPLACEABLE double erfcinv(double y) {
    return y > 1 ? -__warpbook_invert_erf(y - 1, 2 - y) : __warpbook_invert_erf(1 - y, y);
}
__WARPBOOK_REPLACEABLE double normcdfinv(double p) { return 0 - M_SQRT2 * erfcinv(2 * p); }

__WARPBOOK_BOTH double __warpbook_bessel_i(int order, double x) {
    double term = order == 0 ? 1 : x / 2, sum = term;
    for (int k = 1; fabs(term) > fabs(sum) * 1e-17; k++) sum += term *= x * x / (4.0 * k * (k + order));
    return sum;
}
__WARPBOOK_REPLACEABLE double cyl_bessel_i0(double x) { return __warpbook_bessel_i(0, x); }
__WARPBOOK_REPLACEABLE double cyl_bessel_i1(double x) { return __warpbook_bessel_i(1, x); }

#define __WARPBOOK_FLOAT_FORMS(name)                                          \
    __WARPBOOK_REPLACEABLE float name##f(float x) { return name((double)x); } \
    __WARPBOOK_REPLACEABLE float name(float x) { return name((double)x); }

__WARPBOOK_FLOAT_FORMS(rsqrt)
__WARPBOOK_FLOAT_FORMS(rcbrt)
__WARPBOOK_FLOAT_FORMS(normcdf)
__WARPBOOK_FLOAT_FORMS(normcdfinv)
__WARPBOOK_FLOAT_FORMS(sinpi)
__WARPBOOK_FLOAT_FORMS(cospi)
__WARPBOOK_FLOAT_FORMS(erfcx)
__WARPBOOK_FLOAT_FORMS(erfinv)
__WARPBOOK_FLOAT_FORMS(erfcinv)
__WARPBOOK_FLOAT_FORMS(cyl_bessel_i0)
__WARPBOOK_FLOAT_FORMS(cyl_bessel_i1)

#define __WARPBOOK_SINCOSPI(name, T)                            \
    __WARPBOOK_REPLACEABLE void name(T x, T *sine, T *cosine) { \
        *sine = sinpi(x);                                       \
        *cosine = cospi(x);                                     \
    }

__WARPBOOK_SINCOSPI(sincospi, double)
__WARPBOOK_SINCOSPI(sincospi, float)
__WARPBOOK_SINCOSPI(sincospif, float)

template <class T> __WARPBOOK_BOTH double __warpbook_length(int count, const T *sides) {
    double length = 0;
    for (int i = 0; i < count; i++) length = hypot(length, (double)sides[i]);
    return length;
}

__WARPBOOK_BOTH double __warpbook_length(double a, double b, double c, double d) {
    return hypot(hypot(a, b), hypot(c, d));
}

#define __WARPBOOK_NORMS(T, f)                                                                              \
    __WARPBOOK_REPLACEABLE T rhypot##f(T a, T b) { return 1 / __warpbook_length(a, b, 0, 0); }              \
    __WARPBOOK_REPLACEABLE T norm3d##f(T a, T b, T c) { return __warpbook_length(a, b, c, 0); }             \
    __WARPBOOK_REPLACEABLE T rnorm3d##f(T a, T b, T c) { return 1 / __warpbook_length(a, b, c, 0); }        \
    __WARPBOOK_REPLACEABLE T norm4d##f(T a, T b, T c, T d) { return __warpbook_length(a, b, c, d); }        \
    __WARPBOOK_REPLACEABLE T rnorm4d##f(T a, T b, T c, T d) { return 1 / __warpbook_length(a, b, c, d); }   \
    __WARPBOOK_REPLACEABLE T norm##f(int count, const T *sides) { return __warpbook_length(count, sides); } \
    __WARPBOOK_REPLACEABLE T rnorm##f(int count, const T *sides) { return 1 / __warpbook_length(count, sides); }

__WARPBOOK_NORMS(float, f)
__WARPBOOK_NORMS(double, )
