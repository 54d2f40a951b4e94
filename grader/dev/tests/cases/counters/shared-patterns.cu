// Shared access patterns, a kernel each. Each fills an array in order, then reads or writes it as its name says.
#include "../kit.h"
#define LOAD(name, T, index) \
    __global__ void name(const T *in, T *out, int n) { \
        __shared__ T s[2048]; \
        int t = threadIdx.x; \
        for (int k = t; k < 2048; k += 128) s[k] = in[k]; \
        __syncthreads(); \
        out[t] = s[(index) % 2048]; \
    }
#define STORE(name, T, index) \
    __global__ void name(const T *in, T *out, int n) { \
        __shared__ T s[2048]; \
        int t = threadIdx.x; \
        s[index] = in[t]; \
        __syncthreads(); \
        t ^= 32; \
        out[t] = s[index]; \
    }
struct Point { float x, y, z; };
LOAD(stride_1, float, t) LOAD(stride_2, float, 2 * t) LOAD(stride_3, float, 3 * t) LOAD(stride_8, float, 8 * t)
LOAD(stride_32, float, 32 * t) LOAD(stride_33, float, 33 * t) LOAD(broadcast, float, n) LOAD(halves, float, t / 2)
LOAD(two_rows, float, t % 2 * 32) LOAD(hashed, float, mix(t)) LOAD(bytes_1, char, t) LOAD(bytes_8, char, 8 * t)
LOAD(bytes_128, char, 128 * t + t / 16) LOAD(shorts_1, short, t) LOAD(shorts_4, short, 4 * t)
LOAD(doubles_1, double, t) LOAD(doubles_2, double, 2 * t) LOAD(doubles_3, double, 3 * t) LOAD(doubles_16, double, 16 * t)
LOAD(doubles_broadcast, double, n) LOAD(doubles_halves, double, t / 2) LOAD(doubles_halves_2, double, t / 2 * 2)
LOAD(doubles_repeated, double, t % 16) LOAD(doubles_two_rows, double, t % 2 * 16) LOAD(doubles_by_half_warp, double, t / 16 * 16)
LOAD(doubles_hashed, double, mix(t)) LOAD(doubles_split, double, t % 8 + t / 8 % 2 * 16 + t / 16 * 8) LOAD(pairs_2, float2, 2 * t)
LOAD(quads_1, float4, t) LOAD(quads_2, float4, 2 * t) LOAD(quads_3, float4, 3 * t) LOAD(quads_8, float4, 8 * t)
LOAD(quads_broadcast, float4, n) LOAD(quads_halves, float4, t / 2) LOAD(quads_halves_2, float4, t / 2 * 2) LOAD(quads_repeated, float4, t % 8)
LOAD(quads_two_rows, float4, t % 2 * 8) LOAD(quads_by_quarter, float4, t / 8 * 8) LOAD(quads_by_four, float4, t / 4 * 8) LOAD(quads_hashed, float4, mix(t))
LOAD(points, Point, t) LOAD(points_2, Point, 2 * t)
STORE(store_2, float, 2 * t) STORE(store_16, float, 16 * t) STORE(store_bytes, char, 16 * t) STORE(store_doubles_2, double, 2 * t)
STORE(store_doubles_16, double, 16 * t) STORE(store_quads_2, float4, 2 * t) STORE(store_quads_4, float4, 4 * t)
#define KERNEL(name, ...) \
    __global__ void name(const float *in, float *out, int n) { \
        __shared__ float s[2048]; \
        int t = threadIdx.x; \
        for (int k = t; k < 2048; k += 128) s[k] = in[k]; \
        __syncthreads(); \
        __VA_ARGS__; \
    }
KERNEL(interleaved_sum, for (int g = 1; g < 128; g *= 2) { int i = 2 * g * t; if (i < 128) s[i] += s[i + g]; __syncthreads(); } if (!t) *out = *s)
KERNEL(interleaved_sum_open, for (int g = 1; g < blockDim.x; g *= 2) { int i = 2 * g * t; if (i < blockDim.x) s[i] += s[i + g]; __syncthreads(); } if (!t) *out = *s)
KERNEL(modulo_sum, for (int g = 1; g < 128; g *= 2) { if (t % (2 * g) == 0) s[t] += s[t + g]; __syncthreads(); } if (!t) *out = *s)
KERNEL(sequential_sum, for (int g = 64; g; g /= 2) { if (t < g) s[t] += s[t + g]; __syncthreads(); } if (!t) *out = *s)
KERNEL(neighbours, out[t] = s[2 * t] + s[2 * t + 1])
KERNEL(four_in_a_row, out[t] = s[4 * t] + s[4 * t + 1] + s[4 * t + 2] + s[4 * t + 3])
KERNEL(own_row, float sum = 0; for (int k = 0; k < 16; k++) sum += s[16 * t + k]; out[t] = sum)
KERNEL(own_row_open, float sum = 0; for (int k = 0; k < n / 64; k++) sum += s[16 * t + k]; out[t] = sum)
KERNEL(own_padded_row, float sum = 0; for (int k = 0; k < 15; k++) sum += s[15 * t + k]; out[t] = sum)
KERNEL(window, out[t] = s[t] + s[t + 1] + s[t + 2])
KERNEL(pair_stores, s[2 * t] = t; s[2 * t + 1] = n; __syncthreads(); out[t] = s[t])
KERNEL(row_stores, for (int k = 0; k < 8; k++) s[8 * t + k] = t + k; __syncthreads(); out[t] = s[t])
KERNEL(shared_atomics, atomicAdd((int *)&s[t % 4 * 32], 1); __syncthreads(); out[t] = s[t])
template <int T, int Pad, class V> __global__ void transpose(const V *in, V *out, int n) {
    __shared__ V tile[T][T + Pad];
    int x = threadIdx.x, y = threadIdx.y;
    tile[x][y] = in[(blockIdx.y * T + y) * n + blockIdx.x * T + x];
    __syncthreads();
    out[(blockIdx.x * T + y) * n + blockIdx.y * T + x] = tile[y][x];
}
template <bool Swapped> __global__ void product(const float *a, float *c, int n) {
    __shared__ float left[16][16], right[16][16];
    int x = Swapped ? threadIdx.y : threadIdx.x, y = Swapped ? threadIdx.x : threadIdx.y, col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int base = 0; base < n; base += 16) {
        left[y][x] = a[row * n + base + x];
        right[y][x] = a[(base + y) * n + col];
        __syncthreads();
        for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    c[row * n + col] = sum;
}
template <class T> void run(void (*kernel)(const T *, T *, int), char *in, char *out, dim3 grid = 1, dim3 block = 128, int n = 1024) {
    kernel<<<grid, block>>>((T *)in, (T *)out, n);
}
int main() {
    Array<char> in(1 << 16), out(1 << 16);
#define RUN(kernel) run(kernel, in, out);
    RUN(stride_1) RUN(stride_2) RUN(stride_3) RUN(stride_8) RUN(stride_32) RUN(stride_33) RUN(broadcast) RUN(halves)
    RUN(two_rows) RUN(hashed) RUN(bytes_1) RUN(bytes_8) RUN(bytes_128) RUN(shorts_1) RUN(shorts_4) RUN(doubles_1)
    RUN(doubles_2) RUN(doubles_3) RUN(doubles_16) RUN(doubles_broadcast) RUN(doubles_halves) RUN(doubles_halves_2)
    RUN(doubles_repeated) RUN(doubles_two_rows) RUN(doubles_by_half_warp) RUN(doubles_hashed) RUN(doubles_split)
    RUN(pairs_2) RUN(quads_1) RUN(quads_2) RUN(quads_3) RUN(quads_8) RUN(quads_broadcast) RUN(quads_halves)
    RUN(quads_halves_2) RUN(quads_repeated) RUN(quads_two_rows) RUN(quads_by_quarter) RUN(quads_by_four)
    RUN(quads_hashed) RUN(points) RUN(points_2) RUN(store_2) RUN(store_16) RUN(store_bytes) RUN(store_doubles_2)
    RUN(store_doubles_16) RUN(store_quads_2) RUN(store_quads_4) RUN(interleaved_sum) RUN(interleaved_sum_open)
    RUN(modulo_sum) RUN(sequential_sum) RUN(neighbours) RUN(four_in_a_row) RUN(own_row) RUN(own_row_open)
    RUN(own_padded_row) RUN(window) RUN(pair_stores) RUN(row_stores) RUN(shared_atomics)
    run(transpose<32, 0, float>, in, out, dim3(2, 2), dim3(32, 32), 64);
    run(transpose<32, 1, float>, in, out, dim3(2, 2), dim3(32, 32), 64);
    run(transpose<16, 0, float>, in, out, dim3(4, 4), dim3(16, 16), 64);
    run(transpose<16, 1, float>, in, out, dim3(4, 4), dim3(16, 16), 64);
    run(transpose<32, 0, double>, in, out, dim3(2, 2), dim3(32, 32), 64);
    run(transpose<32, 1, double>, in, out, dim3(2, 2), dim3(32, 32), 64);
    run(product<false>, in, out, dim3(2, 2), dim3(16, 16), 32);
    run(product<true>, in, out, dim3(2, 2), dim3(16, 16), 32);
    out.fetch();
}
