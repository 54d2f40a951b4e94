// __half and __half2: conversions in each mode, arithmetic, comparisons, shuffles and atomics.
#include "../kit.h"
#include <cuda_fp16.h>
#define N 256
__global__ void single(const float *in, unsigned short *out) {
    int t = threadIdx.x, row = 0;
    half a = __float2half(in[t]), b = __float2half(in[(t * 7 + 3) % N]), c = __ushort_as_half(mix(t) & 0xbfff);
#define PUT(value) out[row++ * N + t] = __half_as_ushort(value)
    PUT(a); PUT(__float2half_rz(in[t])); PUT(__float2half_ru(in[t])); PUT(__float2half_rd(in[t]));
    PUT(a + b); PUT(__hsub(a, b)); PUT(__hmul(a, b)); PUT(a / b); PUT(__hfma(a, b, c)); PUT(-a); PUT(__habs(a));
    PUT(__hmax(a, b)); PUT(__hmin(a, c)); PUT(__hadd_sat(a, c)); PUT(hsqrt(a)); PUT(hfloor(a)); PUT(hceil(a));
    PUT(hrint(a)); PUT(htrunc(a)); PUT(hrcp(c)); PUT(hexp(c)); PUT(hlog(a)); PUT(hsin(c)); PUT(hrsqrt(a));
    PUT(__int2half_rn(mix(t) % 70000)); PUT(__double2half(mix(t) % 70000 * 1.0000001)); PUT(__shfl_xor_sync(~0u, a, 5));
    PUT(__short_as_half(__half2short_rn(a))); PUT(__short_as_half(__half2int_rd(a)));
    PUT(__short_as_half((a < b) | (a >= b) << 1 | (a != b) << 2 | __hequ(a, b) << 3 | __hisnan(a) << 4 | (__hisinf(a) & 3) << 5));
    PUT(__hmul_rn(c, c) + b); PUT((half)((float)a * 0.5f));
}
__global__ void paired(const float *in, half2 *out, half *total, half2 *totals) {
    int t = threadIdx.x;
    half2 a = __floats2half2_rn(in[t], in[N - 1 - t]), b = __float2half2_rn(t / 16.0f);
    out[t] = __hadd2(a, b);
    out[N + t] = __hfma2(a, b, __lowhigh2highlow(a));
    out[2 * N + t] = __hgt2(a, b);
    float2 wide = __half22float2(b * b);
    out[3 * N + t] = __halves2half2(__high2half(a), __float2half(wide.x - wide.y + __low2float(b)));
    atomicAdd(total, __int2half_rn(t % 4));
    atomicAdd(totals, make_half2(1.0f, 0.5f));
}
int main() {
    const float odd[] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 65504, 65519.9f, 65520, 1e-8f, 6e-8f, 3e-5f, -1e9f, 2049, 2051};
    Array<float> in(N, [&](int i) { return i < 14 ? odd[i] : ((int)(mix(i) % 20001) - 10000) / 313.0f; });
    Array<unsigned short> out(32 * N);
    single<<<1, N>>>(in, out);
    out.show("half", 32);
    Array<half2> pairs(4 * N), totals(1);
    Array<half> total(1);
    paired<<<1, N>>>(in, pairs, total, totals);
    pairs.show("half2", 4);
    totals.fetch();
    printf("%g %g %g\n", __half2float(*total.fetch()), (float)totals.host->x, __high2float(*totals.host));
    for (float x : odd) printf("%g ", __half2float(__float2half(x)));
    puts("");
}
