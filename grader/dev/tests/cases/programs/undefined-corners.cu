// finds: bad-arithmetic. What C leaves undefined and a card does one way: wide shifts, division by zero, overflow, and odd float bits.
#include "../kit.h"
#define SHOW(value) printf("%s = %llx\n", #value, (unsigned long long)(value))
__global__ void corners(int zero, int wide, float none, double big) {
    int one = zero + 1, least = INT_MIN + zero;
    SHOW(one << wide); SHOW(least >> wide); SHOW((unsigned)least >> wide); SHOW(1ll << (wide + 30)); SHOW(1u << (wide - 8));
    SHOW(7 * one / zero); SHOW(7u * one / zero); SHOW(least / -one); SHOW(abs(least));
    SHOW(__clz(zero)); SHOW(__ffs(zero)); SHOW((int)big); SHOW((unsigned)big); SHOW((long long)big); SHOW((unsigned long long)-big);
    float nan = none / none, tiny = 1e-45f + none;
    double dnan = (big - big) / (big - big);
    SHOW(__double_as_longlong(dnan)); SHOW(__double_as_longlong(-dnan)); SHOW(__double_as_longlong(sqrt(-big))); SHOW(__double_as_longlong(nan));
    SHOW(__float_as_uint((float)dnan)); SHOW(__float_as_uint(tiny * 0.5f)); SHOW(__float_as_uint(tiny * 1.5f)); SHOW(__float_as_uint(1 / tiny));
    SHOW(__float_as_uint(fabsf(-nan))); SHOW(__float_as_uint(max(nan, 1.0f))); SHOW(__float_as_uint(__fdividef(1, 3e38f + none)));
    SHOW(__float_as_uint(rsqrtf(4 + none))); SHOW(__float_as_uint(__frcp_rn(3 + none))); SHOW(__float_as_uint(-none)); SHOW(__float_as_uint(none * -1));
    SHOW(__float_as_uint(expf(none))); SHOW(__float_as_uint(__expf(none))); SHOW(__float_as_uint(exp2f(10 + none))); SHOW(__float_as_uint(powf(2, 10 + none)));
    SHOW(__float_as_uint(log2f(1024 + none))); SHOW(__float_as_uint(__log2f(1024 + none))); SHOW(__float_as_uint(cbrtf(27 + none))); SHOW(__float_as_uint(hypotf(3, 4 + none)));
    SHOW(__float_as_uint(fmodf(7.5f + none, 2))); SHOW(__float_as_uint(remainderf(7.5f + none, 2))); SHOW(__float_as_uint(ldexpf(1 + none, -140)));
    SHOW(__float2int_rn(nan)); SHOW(__float2ll_rn(nan)); SHOW(__double2int_rn(dnan)); SHOW(__float2uint_rd(-1 + none)); SHOW((bool)nan);
    SHOW(__float_as_uint((float)(~0ull - zero))); SHOW(__float_as_uint((float)(16777217 + zero))); SHOW((char)(200 + zero)); SHOW(sizeof(long));
}
int main() {
    corners<<<1, 1>>>(0, 40, 0, 1e30);
    CHECK(cudaDeviceSynchronize());
}
