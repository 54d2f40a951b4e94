// __int128, multiply-high, bit and SIMD intrinsics, odd shifts and divisions, and a carry chain of 64-bit limbs.
#include "../kit.h"
#include <stdint.h>
typedef unsigned __int128 u128;
#define N 64
__device__ uint64_t power(uint64_t base, uint64_t exponent, uint64_t modulus) {
    uint64_t result = 1;
    for (; exponent; exponent >>= 1, base = (u128)base * base % modulus)
        if (exponent & 1) result = (u128)result * base % modulus;
    return result;
}
__global__ void wide(uint64_t *out, u128 *whole) {
    int t = threadIdx.x, row = 0;
    uint32_t x = mix(t), y = mix(t + 99) >> t % 32;
    uint64_t a = (uint64_t)x << 32 | y, b = (uint64_t)mix(x) * mix(y) | 1, low, high;
    __int128 big = (__int128)(int64_t)a * (int64_t)b;
#define PUT(value) out[row++ * N + t] = (value)
    PUT(power(a, b >> 50, b)); PUT(big >> t * 2); PUT(big / (int)(y | 1)); PUT(big % 1000003); PUT((u128)big << t >> 64);
    PUT(big < 0); PUT(__double_as_longlong((double)big)); PUT((u128)(x * 1e20) >> 40); PUT(-big >> 64); PUT((u128)big / b);
    PUT(__umul64hi(a, b)); PUT(__mul64hi(a, b)); PUT(__mulhi(x, y)); PUT(__umulhi(x, y)); PUT(__mul24(x, y)); PUT(__umul24(x, y));
    PUT(__clz(y) + 100 * __clzll(y) + 10000 * __ffsll(a << t)); PUT(__brevll(a) ^ __brev(y)); PUT(__byte_perm(x, y, mix(x) & 0x7777));
    PUT(__funnelshift_l(x, y, t)); PUT(__funnelshift_rc(x, y, t)); PUT(__sad(x, y, 3)); PUT(__usad(x, y, 3)); PUT(__hadd((int)x, (int)y));
    PUT(__dp4a((int)x, (int)y, t)); PUT(__vaddus4(x, y)); PUT(__vabsdiffu4(x, y)); PUT(__vcmpgts2(x, y)); PUT(__vavgs4(x, y));
    PUT(__vsadu4(x, y)); PUT(__fns(x, t % 32, t % 5 - 2)); PUT(x << t % 32 | x >> (32 - t % 32) % 32); PUT((int64_t)a / -(t + 1));
    PUT((int)x % -(t + 1)); PUT((int8_t)x * (uint16_t)y); PUT(abs((int)x) + llabs(a)); PUT(__builtin_bit_cast(uint32_t, (float)a));
    PUT(min(x, y) + max((int)x, (int)y) + ullmin(a, b));
    asm("add.cc.u64 %0, %2, %3;\n\taddc.u64 %1, %3, 0;" : "=&l"(low), "=l"(high) : "l"(a), "l"(b));
    PUT(low ^ high);
    asm volatile("mad.lo.cc.u64 %0, %1, %2, %0;" : "+l"(low) : "l"(a), "l"(b));
    asm volatile("madc.hi.u64 %0, %1, %2, %0;" : "+l"(high) : "l"(a), "l"(b));
    PUT(low + high);
    asm("{ .reg .pred p; .reg .u32 r; setp.lt.u32 p, %1, %2; bfe.u32 r, %1, 4, 9; @p bfi.b32 r, %2, r, 12, 7; lop3.b32 %0, r, %1, %2, 0x96; }" : "=r"(x) : "r"(x), "r"(y));
    PUT(x);
    asm("mov.u32 %0, %%laneid;" : "=r"(x));
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(y));
    PUT(x + y);
    asm("mov.b64 {%0, %1}, %2;" : "=r"(x), "=r"(y) : "l"(b));
    asm("bfind.u32 %0, %0;" : "+r"(y));
    PUT(x + y);
    whole[t] = whole[t] * big + 1;
}
int main() {
    Array<uint64_t> out(43 * N);
    Array<u128> whole(N, [](int i) { return (u128)mix(i) << 70 | i; });
    wide<<<1, N>>>(out, whole);
    out.show("row", 43);
    whole.show("whole");
}
