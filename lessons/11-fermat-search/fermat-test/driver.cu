// The steps are plain, slow stand-ins, so that this exercise does not depend on the two before it.
#include "case-number.h"
#include "check.h"
#include "fermat-test.h"

static long long steps_made;

static __global__ void multiply_out(double *product, const int *digits, double2 *work, int n, double noise) {
    int k = blockIdx.x * blockDim.x + threadIdx.x;
    if (k >= n) return;
    double sum = k == 0 ? noise : 0;
    for (int i = 0; i < n; i++)
        if (digits[i]) sum += (i <= k ? 1.0 : -1.0) * digits[i] * digits[(k - i) & (n - 1)];
    product[k] = sum;
    if (k < n / 2) work[k] = make_double2(sum, sum); // The real steps would overrun too small a buffer as well.
}

static __global__ void carry_alone(int *digits, const double *product, long long *carries, int n, int base,
                                   int multiplier, float *max_error) {
    double carry = 0;
    for (int i = 0; i < n; i++) {
        double value = rint(product[i]) * multiplier + carry;
        carry = rint(value / base);
        digits[i] = (int)(value - carry * base);
    }
    carries[n - 1] = (long long)carry;
    double spill = rint(carry / base);
    digits[0] -= (int)(carry - spill * base);
    digits[1] -= (int)spill;
    *max_error = fmaxf(*max_error, (float)fabs(product[0] - rint(product[0])));
}

// Two steps in a row are noisy, since an answer may or may not spend a step on the exponent's top bit.
static void square(double *product, const int *digits, double2 *work, Fermat number) {
    long long since = ++steps_made - driver_int("noisy_step");
    int n = digit_count(number);
    multiply_out<<<(n + 31) / 32, 32>>>(product, digits, work, n, since == 0 || since == 1 ? driver_real("noise") : 0);
    CHECK(cudaGetLastError());
}

static void next(int *digits, const double *product, long long *carries, Fermat number, int multiplier,
                 float *max_error) {
    carry_alone<<<1, 1>>>(digits, product, carries, digit_count(number), number.base, multiplier, max_error);
    CHECK(cudaGetLastError());
}

void drive(void) {
    Steps steps = {square, next};
    float error =
        fermat_test(ARRAY(int, "digits"), ARRAY(uint32_t, "exponent"), driver_int("bit_count"), driver_number(), steps);
    driver_report_real("error", error);
    driver_report("steps_made", steps_made);
}
