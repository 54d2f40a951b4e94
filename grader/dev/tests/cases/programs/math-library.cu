// The math library to the digits that CUDA promises, and its special values exactly.
#include <float.h>
#include <math.h>
#include <stdio.h>
#define F(call) printf("%s = %.4g\n", #call, (double)(call))
#define D(call) printf("%s = %.12g\n", #call, (double)(call))
#define BITS(call) printf("%s = %08x\n", #call, __float_as_uint(call))
#define WHOLE(call) printf("%s = %lld\n", #call, (long long)(call))
__global__ void table(float x, double y, float zero, int three) {
    F(sinf(x)); F(cosf(x)); F(tanf(x)); F(expf(x)); F(exp2f(x)); F(exp10f(x)); F(expm1f(x)); F(logf(x)); F(log2f(x));
    F(log10f(x)); F(log1pf(x)); F(powf(x, 2.5f)); F(cbrtf(x)); F(rsqrtf(x)); F(tanhf(x)); F(atan2f(x, -2)); F(asinf(x / 2));
    F(erff(x)); F(erfinvf(x / 2)); F(normcdff(x)); F(lgammaf(x)); F(tgammaf(x)); F(hypotf(x, 3)); F(sinpif(x)); F(j0f(x));
    F(norm3df(x, 1, 2)); F(__sinf(x)); F(__cosf(x)); F(__expf(x)); F(__logf(x)); F(__powf(x, 3)); F(__fdividef(1, x));
    F(__tanf(x)); F(__log2f(x)); F(__exp10f(x)); F(__saturatef(x)); F(sqrt(x)); F(pow(x, three)); F(exp(x)); F(abs(-x));
    D(sin(y)); D(cos(y * 1e6)); D(exp(y)); D(log(y)); D(pow(y, y)); D(pow(y, three)); D(pow(2, three));
    D(atan(y)); D(acosh(y)); D(erfc(y)); D(rsqrt(y)); D(cospi(y)); D(normcdfinv(y / 4)); D(fmod(y * 100, 7.0)); D(remainder(y, 0.3));
    D(std::sqrt(y)); D(std::fabs(-y)); D(std::floor(y)); D(std::pow(x, 2)); D(log2((double)(1 << three))); D(ldexp(y, three));
    float s, c, whole, inf = 1 / zero, nan = zero / zero;
    int exponent;
    sincosf(x, &s, &c); F(s); F(c); F(modff(x, &whole)); F(whole); F(frexpf(x * 100, &exponent)); F(exponent);
    BITS(nan); BITS(-nan); BITS(inf - inf); BITS(sqrtf(-x)); BITS(logf(-x)); BITS(logf(zero)); BITS(fminf(nan, x));
    BITS(fmaxf(zero, -zero)); BITS(fminf(zero, -zero)); BITS(fabsf(-zero)); BITS(copysignf(x, -zero)); BITS(FLT_MIN * x / 8);
    BITS(sqrtf(FLT_MIN / 64 * x)); BITS(nextafterf(zero, 1)); BITS(powf(zero, zero)); BITS(fmodf(x, zero)); BITS(nan + x);
    BITS(roundf(2.5f + zero)); BITS(rintf(2.5f + zero)); BITS(roundf(-0.4f + zero)); BITS(ceilf(-0.5f + zero)); BITS(truncf(-x));
    BITS(expf(-100 + zero)); BITS(__expf(-100 + zero)); BITS(fdimf(x, 1)); BITS((float)(y * 1e300)); BITS(__saturatef(nan));
    WHOLE((int)nan); WHOLE((int)inf); WHOLE((int)-inf); WHOLE((unsigned)-x); WHOLE((long long)nan);
    WHOLE((int)(zero / (y - y))); WHOLE((short)(x * 1e6f)); WHOLE((unsigned char)(x * 1000)); WHOLE((unsigned char)(-x * 3));
    WHOLE((signed char)(x * 100)); WHOLE((unsigned short)(x * 1e6f)); WHOLE((unsigned char)(y * 1000));
    WHOLE(lroundf(-2.5f + zero)); WHOLE(lrintf(3.5f + zero)); WHOLE(llround(y * 1e12)); WHOLE(ilogbf(x * 100));
    WHOLE(isnan(nan)); WHOLE(isinf(-inf)); WHOLE(isfinite(x)); WHOLE(signbit(-zero)); WHOLE(nan != nan); WHOLE(nan < x);
    WHOLE((int)pow(10, three - 1)); WHOLE((int)powf(5, three)); WHOLE((int)log2f(1 << three)); WHOLE((int)log10(1000.0 + zero));
    printf("%f %f %e %g\n", nan, inf, -inf, (double)zero / zero);
}
int main() {
    table<<<1, 1>>>(1.7f, 2.3, 0, 3);
    return cudaDeviceSynchronize();
}
