// Whole kernels as textbooks write them.
#include "../kit.h"
#define I (blockIdx.x * blockDim.x + threadIdx.x)
struct Body { float x, y, z, vx, vy, vz; };
__global__ void saxpy(float *y, const float *x, int n) { int i = I; if (i < n) y[i] = 2 * x[i] + y[i]; }
__global__ void move_bodies(Body *b) { int i = I; b[i].x += b[i].vx, b[i].y += b[i].vy, b[i].z += b[i].vz; }
__global__ void move_copies(Body *b) { Body p = b[I]; p.x += p.vx; b[I] = p; }
__global__ void move_quads(float4 *p, const float4 *v) { int i = I; p[i].x += v[i].x; p[i].y += v[i].y; p[i].z += v[i].z; }
__global__ void move_quad_copies(float4 *p, const float4 *v) { float4 a = p[I], b = v[I]; a.x += b.x, a.y += b.y, a.z += b.z; p[I] = a; }
__global__ void lengths(float *out, const float4 *v) { float4 a = v[I]; out[I] = a.x * a.x + a.y * a.y + a.z * a.z; }
__global__ void gray(unsigned char *out, const unsigned char *rgb) { int i = I; out[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3; }
__global__ void gray_quads(unsigned char *out, const uchar4 *rgb) { uchar4 p = rgb[I]; out[I] = (p.x + p.y + p.z) / 3; }
__global__ void matrix_vector(float *y, const float *m, const float *x, int n) {
    float sum = 0;
    for (int k = 0; k < n; k++) sum += m[I * n + k] * x[k];
    y[I] = sum;
}
__global__ void warp_a_row(float *y, const float *m, const float *x, int n) {
    float sum = 0;
    for (int k = threadIdx.x % 32; k < n; k += 32) sum += m[I / 32 * n + k] * x[k];
    for (int gap = 16; gap; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    if (threadIdx.x % 32 == 0) y[I / 32] = sum;
}
__global__ void five_points(float *out, const float *in, int n) {
    int x = I, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i];
}
__global__ void convolve(float *out, const float *in, const float *mask, int n) {
    int i = I;
    float sum = 0;
    for (int j = 0; j < 5; j++)
        if (i + j - 2 >= 0 && i + j - 2 < n) sum += in[i + j - 2] * mask[j];
    out[i] = sum;
}
__global__ void halo(float *out, const float *in) {
    __shared__ float s[134];
    int i = I + 3, t = threadIdx.x + 3;
    s[t] = in[i];
    if (threadIdx.x < 3) s[t - 3] = in[i - 3], s[t + 128] = in[i + 128];
    __syncthreads();
    float sum = 0;
    for (int j = -3; j <= 3; j++) sum += s[t + j];
    out[i] = sum;
}
__global__ void global_sum(float *v) {
    v += blockIdx.x * 256;
    for (unsigned stride = 1, i = 2 * threadIdx.x; stride <= blockDim.x; stride *= 2) {
        if (threadIdx.x % stride == 0) v[i] += v[i + stride];
        __syncthreads();
    }
}
__global__ void dynamic_sum(float *out, const float *in) {
    extern __shared__ float d[];
    unsigned t = threadIdx.x;
    d[t] = in[I];
    __syncthreads();
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        int index = 2 * s * t;
        if (index < blockDim.x) d[index] += d[index + s];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = d[0];
}
__global__ void up_sweep(int *out, const int *in) {
    __shared__ int s[256];
    int t = threadIdx.x;
    s[2 * t] = in[2 * I], s[2 * t + 1] = in[2 * I + 1];
    for (int d = 128, gap = 1; d; d /= 2, gap *= 2) {
        __syncthreads();
        if (t < d) s[gap * (2 * t + 2) - 1] += s[gap * (2 * t + 1) - 1];
    }
    __syncthreads();
    out[2 * I] = s[2 * t], out[2 * I + 1] = s[2 * t + 1];
}
__global__ void bitonic(int *v) {
    __shared__ int s[128];
    int t = threadIdx.x;
    s[t] = mix(I) + v[I];
    for (int k = 2; k <= 128; k *= 2)
        for (int j = k / 2; j; j /= 2) {
            __syncthreads();
            int other = t ^ j;
            if (other > t && (s[t] > s[other]) == !(t & k)) { int kept = s[t]; s[t] = s[other]; s[other] = kept; }
        }
    __syncthreads();
    v[I] = s[t];
}
__global__ void histogram(int *bins, const unsigned char *text, int n) {
    __shared__ int local[128];
    local[threadIdx.x] = 0;
    __syncthreads();
    for (int i = I; i < n; i += blockDim.x * gridDim.x) atomicAdd(&local[(text[i] + i) % 128], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], local[threadIdx.x]);
}
__global__ void adds_from_shared(float *out, const float *in) {
    __shared__ float s[128];
    s[threadIdx.x] = in[I];
    __syncthreads();
    for (int k = 0; k < 8; k++) out[I] += s[(threadIdx.x + k) % 128];
}
__global__ void keeps_in_shared(float *out, const float *in) {
    __shared__ float s[256];
    s[2 * threadIdx.x] = 0;
    for (int k = 0; k < 8; k++) s[2 * threadIdx.x] += in[k * 512 + I] * in[I];
    __syncthreads();
    out[I] = s[2 * (threadIdx.x ^ 1)];
}
__global__ void staged_triples(float *out, const float *in) {
    __shared__ float s[384];
    for (int k = 0; k < 3; k++) s[k * 128 + threadIdx.x] = in[blockIdx.x * 384 + k * 128 + threadIdx.x];
    __syncthreads();
    float3 p = ((float3 *)s)[threadIdx.x];
    out[I] = p.x + p.y + p.z;
}
__global__ void shared_structs(float *out, const float *in) {
    struct Four { float a, b, c, d; };
    __shared__ Four s[128];
    s[threadIdx.x].b = in[I];
    __syncthreads();
    out[I] = s[127 - threadIdx.x].b;
}
__global__ void pulls(float *out, const float4 *bodies) {
    __shared__ float4 s[128];
    float4 me = s[threadIdx.x] = bodies[I];
    float sum = 0;
    __syncthreads();
    for (int j = 0; j < 128; j++) sum += (s[j].x - me.x) * (s[j].y - me.y) * (s[j].z - me.z) * s[j].w;
    out[I] = sum;
}
__global__ void swizzled(float *out, const float *in) {
    __shared__ float s[32][32];
    for (int y = threadIdx.x / 32, x = threadIdx.x % 32; y < 32; y += 4) s[y][x ^ y] = in[y * 32 + x];
    __syncthreads();
    for (int y = threadIdx.x / 32, x = threadIdx.x % 32; y < 32; y += 4) out[blockIdx.x * 1024 + y * 32 + x] = s[x][x ^ y];
}
__global__ void chunks(float *out, const float *in, int each) { for (int k = I * each; k < (I + 1) * each; k++) out[k] = in[k]; }
__global__ void ragged_stride(float *out, const float *in, int n) { for (int i = I; i < n; i += blockDim.x * gridDim.x) out[i] = in[i]; }
__global__ void triangle(float *out, const float *in) {
    float sum = 0;
    for (int k = 0; k <= threadIdx.x; k++) sum += in[k];
    out[I] = sum;
}
__global__ void clamped(float *v) { int i = I; if (v[i] + i % 3 > 1) v[i] = 1; else v[i] *= 2; }
__global__ void swaps(float *v, int n) { float kept = v[I]; v[I] = v[n - 1 - I]; v[n - 1 - I] = kept; }
int main() {
    Array<float> a(1 << 16), b(1 << 16);
#define RUN(kernel, ...) kernel<<<4, 128, 512>>>(__VA_ARGS__)
#define AS(T, array) (T *)array.device
    RUN(saxpy, a, b, 500), RUN(move_bodies, AS(Body, a)), RUN(move_copies, AS(Body, a));
    RUN(move_quads, AS(float4, a), AS(float4, b)), RUN(move_quad_copies, AS(float4, a), AS(float4, b)), RUN(lengths, a, AS(float4, b));
    RUN(gray, AS(unsigned char, a), AS(unsigned char, b)), RUN(gray_quads, AS(unsigned char, a), AS(uchar4, b));
    RUN(matrix_vector, a, b, b, 30), RUN(warp_a_row, a, b, b, 200);
    five_points<<<dim3(4, 4), dim3(16, 16)>>>(a, b, 60);
    RUN(convolve, a, b, b, 512), RUN(halo, a, b), RUN(global_sum, a), RUN(dynamic_sum, a, b), RUN(up_sweep, AS(int, a), AS(int, b));
    RUN(bitonic, AS(int, a)), RUN(histogram, AS(int, a), AS(unsigned char, b), 3000), RUN(adds_from_shared, a, b);
    RUN(keeps_in_shared, a, b), RUN(staged_triples, a, b), RUN(shared_structs, a, b), RUN(pulls, a, AS(float4, b)), RUN(swizzled, a, b);
    RUN(chunks, a, b, 6), RUN(ragged_stride, a, b, 2000), RUN(triangle, a, b), RUN(clamped, a), RUN(swaps, a, 1024);
    a.fetch();
}
