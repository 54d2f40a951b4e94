// Global access patterns, a kernel each.
#include "../kit.h"
#define I (blockIdx.x * blockDim.x + threadIdx.x)
#define KERNEL(name, T, ...) __global__ void name(const T *in, T *out, int n) { int i = I; __VA_ARGS__; }
struct Point { float x, y, z; };
struct Four { float x, y, z, w; };
struct __align__(16) Aligned { float x, y, z, w; };
struct __align__(8) Pair { int a, b; };
struct Mixed { double d; int i; char c; };
struct Wide { float v[8]; };
KERNEL(stride_2, float, out[i] = in[2 * i])
KERNEL(stride_32, float, out[i] = in[32 * i])
KERNEL(scattered_stores, float, out[i * 9] = in[i])
KERNEL(one_address, float, out[i] = in[0])
KERNEL(by_block, float, out[i] = in[blockIdx.x] * in[i])
KERNEL(reversed, float, out[n - 1 - i] = in[i])
KERNEL(gathered, int, out[i] = in[mix(i) % 4096])
KERNEL(guarded, float, if (i < n - 45) out[i] = in[i] + in[i + n])
KERNEL(odd_lanes, float, if (i % 2) out[i] = in[i])
KERNEL(two_branches, float, if (i % 2) out[i] = in[i] * 2; else out[i + n] = in[i + n] + 1)
KERNEL(two_branches_one_store, float, if (i % 2) out[i] = in[i] * 2; else out[i] = in[i] + 1)
KERNEL(chosen_load, float, out[i] = i % 3 ? in[i] : in[i + n])
KERNEL(bytes, char, out[i] = in[i])
KERNEL(shorts, short, out[i + 1] = in[i])
KERNEL(doubles, double, out[i] = in[i + 1])
KERNEL(pairs, float2, out[i] = in[i])
KERNEL(triples, float3, out[i] = in[i])
KERNEL(quads, float4, out[i] = in[i])
KERNEL(quad_math, float4, float4 v = in[i]; out[i] = make_float4(v.x + 1, v.y * 2, v.z, -v.w))
KERNEL(quad_fields, float4, out[i].x = in[i].x + in[i].y + in[i].z + in[i].w)
KERNEL(quad_two_fields, float4, out[i].x = in[i].x + in[i].y)
KERNEL(quad_three_fields, float4, out[i].x = in[i].x + in[i].y + in[i].z)
KERNEL(quad_one_used, float4, float4 v = in[i]; out[i].y = v.z)
KERNEL(quad_ends_used, float4, float4 v = in[i]; out[i].y = v.x + v.w)
KERNEL(quad_update, float4, float4 v = out[i]; v.x += 1; out[i] = v)
KERNEL(quad_field_stores, float4, out[i].x = i; out[i].y = 1; out[i].z = 2; out[i].w = 3)
KERNEL(quad_by_ldg, float4, out[i] = __ldg(in + i))
KERNEL(cast_to_quads, float, ((int4 *)out)[i] = ((const int4 *)in)[i])
KERNEL(double_pairs, double2, out[i] = in[i])
KERNEL(pixels, uchar4, uchar4 p = in[i]; out[i] = make_uchar4(p.z, p.y, p.x, 255))
KERNEL(pixels_3, uchar3, out[i] = in[i])
KERNEL(short_quads, short4, short4 v = in[i]; v.y += v.x; out[i] = v)
KERNEL(struct_field, Point, out[i].x = in[i].y)
KERNEL(struct_whole, Point, out[i] = in[i])
KERNEL(struct_of_four, Four, out[i] = in[i])
KERNEL(struct_aligned, Aligned, Aligned v = in[i]; v.x += v.w; out[i] = v)
KERNEL(struct_pair, Pair, out[i].a = in[i].a + in[i].b)
KERNEL(struct_mixed, Mixed, out[i] = in[i])
KERNEL(struct_wide, Wide, out[i] = in[i])
KERNEL(four_each, float, for (int k = 0; k < 4; k++) out[4 * i + k] = in[4 * i + k])
KERNEL(read_twice, float, out[i] = in[i] * in[i])
KERNEL(read_after_store, float, out[i] = in[i]; out[i + n] = in[i])
KERNEL(three_point, float, if (i > 0 && i < n - 1) out[i] = in[i - 1] + in[i] + in[i + 1])
KERNEL(row_sums, float, float s = 0; for (int k = 0; k < n / 64; k++) s += in[i * 16 + k]; out[i] = s)
KERNEL(column_sums, float, float s = 0; for (int k = 0; k < n / 64; k++) s += in[k * n + i]; out[i] = s)
KERNEL(sums_in_place, float, for (int k = 0; k < n / 128; k++) out[i] += in[k * n + i])
KERNEL(sums_in_place_fixed, float, out[i] = 0; for (int k = 0; k < 8; k++) out[i] += in[k * n + i])
KERNEL(grid_stride, float, for (; i < 5 * n + 7; i += blockDim.x * gridDim.x) out[i] = in[i])
KERNEL(ragged_loop, float, float s = 0; for (int k = 0; k < i % 7; k++) s += in[k * n + i]; out[i] = s)
KERNEL(atomics, int, atomicAdd(&out[in[i] + i % 4], 1))
__global__ void restricted(const float *__restrict__ in, float *__restrict__ out, int n) {
    for (int k = 0; k < n / 128; k++) out[I] += in[k * n + I];
}
__global__ void naive_product(const float *a, float *c, int n) {
    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * a[k * n + x];
    c[y * n + x] = sum;
}
__constant__ float weights[8];
__device__ float lookup[64];
KERNEL(from_symbols, float, out[i] = weights[i % 8] + lookup[i % 64])
KERNEL(local_array, int, int v[16]; for (int k = 0; k < 16; k++) v[k] = i * k; out[i] = v[in[i] & 15])
template <class T> void run(void (*kernel)(const T *, T *, int), char *in, char *out) { kernel<<<8, 128>>>((T *)in, (T *)out, 1024); }
int main() {
    Array<char> in(1 << 18), out(1 << 18);
#define RUN(kernel) run(kernel, in, out); CHECK(cudaMemset(out, 0, 1 << 18));
    RUN(stride_2) RUN(stride_32) RUN(scattered_stores) RUN(one_address) RUN(by_block) RUN(reversed) RUN(gathered)
    RUN(guarded) RUN(odd_lanes) RUN(two_branches) RUN(two_branches_one_store) RUN(chosen_load) RUN(bytes) RUN(shorts)
    RUN(doubles) RUN(pairs) RUN(triples) RUN(quads) RUN(quad_math) RUN(quad_fields) RUN(quad_two_fields)
    RUN(quad_three_fields) RUN(quad_one_used) RUN(quad_ends_used) RUN(quad_update) RUN(quad_field_stores)
    RUN(quad_by_ldg) RUN(cast_to_quads) RUN(double_pairs) RUN(pixels) RUN(pixels_3) RUN(short_quads) RUN(struct_field)
    RUN(struct_whole) RUN(struct_of_four) RUN(struct_aligned) RUN(struct_pair) RUN(struct_mixed) RUN(struct_wide)
    RUN(four_each) RUN(read_twice) RUN(read_after_store) RUN(three_point) RUN(row_sums) RUN(column_sums)
    RUN(sums_in_place) RUN(sums_in_place_fixed) RUN(grid_stride) RUN(ragged_loop) RUN(atomics) RUN(from_symbols)
    RUN(local_array) RUN(restricted)
    naive_product<<<dim3(3, 3), dim3(16, 16)>>>((float *)in.device, (float *)out.device, 48);
    out.fetch();
}
