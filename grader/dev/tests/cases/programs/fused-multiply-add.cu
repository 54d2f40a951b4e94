// Which products nvcc fuses with a sum decides the last bit of most floating-point results.
#include "../kit.h"
__device__ float square(float x) { return x * x; }
__device__ float3 operator*(float s, float3 v) { return make_float3(s * v.x, s * v.y, s * v.z); }
__device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }
#define CASES(X) \
    X(0, r = a * b + c) X(1, r = c + a * b) X(2, r = a * b - c) X(3, r = c - a * b) X(4, r = a * b + c * d) \
    X(5, r = a * b - c * d) X(6, r = a * a + b * b + c * c) X(7, float p = a * b; r = p + c) \
    X(8, r = square(a) + square(b)) X(9, float p = a * b; r = (p + c) / p) X(10, r = a * b * c + d) \
    X(11, r = -(a * b) + c) X(12, r = a; r *= b; r += c) X(13, r = a * (b + c * (d + c * 0.3f))) \
    X(14, float3 v = make_float3(a, b, c) + d * make_float3(c, a, b); r = v.x / v.y / v.z) \
    X(15, r = a / 3.0f + b) X(16, r = a * 0.1 + b) X(17, r = __fmul_rn(a, b) + c) X(18, r = __fadd_rn(a * b, c)) \
    X(19, float p = a * b; r = (p + c) / (p - d)) X(20, r = (1 - a) * b + a * c) X(21, r = a * b + c * d + a) \
    X(22, r = a + b * c + c * d) X(23, float p = a * a, q = b * b; r = (p - q + c) / (p + q)) \
    X(24, r = a * b; if (c > 5) r += d) X(25, r = 2 * a * b + c) X(26, r = (double)a * b + c) \
    X(27, r = a * a - b * b + c) X(29, r = c > 5 ? a * b : d; r += a) \
    X(30, r = 0; for (int k = 0; k < 3; k++) r += in[i + k] * in[i + k + 1]) X(31, r = -a * b - c) \
    X(33, r = sqrtf(a * a + b * b)) X(34, r = a * b + 1)
#define KERNEL(n, ...) \
    __global__ void case##n(const float *in, float *out) { \
        int i = threadIdx.x; \
        float a = in[i], b = in[i + 64], c = in[i + 128], d = in[i + 192], r; \
        __VA_ARGS__; \
        out[i] = r; \
    }
CASES(KERNEL)
#define LAUNCH(n, ...) case##n<<<1, 64>>>(in, out), out.show(#__VA_ARGS__);
int main() {
    Array<float> in(256, [](int i) { return mix(i) % 100003 / 9973.0f; }), out(64);
    CASES(LAUNCH)
}
