// Times one modular squaring of a million decimal digits, by lesson 11's solutions and by GMP, after checking that they
// agree. GMP is timed on the multiplication alone, without the reduction that the GPU's figure includes.
#include "check.h"
#include "next-step/next-step.h"
#include "residue-value/residue-value.h"
#include "weighted-square/weighted-square.h"
#include <math.h>
#include <time.h>

enum { GPU_RUNS = 2000, GMP_RUNS = 30, TARGET = 20 };

static const Fermat number = {6530, 18};
static int *digits;
static double *product;
static double2 *work;
static long long *carries;
static float *max_error;

static double ms_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

static void square(void) { weighted_square(product, digits, work, number); }
static void carry(void) { next_step(digits, product, carries, number, 1, max_error); }
static void square_and_carry(void) { square(), carry(); }

static double gpu_ms(void (*step)(void)) {
    CHECK(cudaDeviceSynchronize());
    double start = ms_now();
    for (int run = 0; run < GPU_RUNS; run++) step();
    CHECK(cudaDeviceSynchronize());
    return (ms_now() - start) / GPU_RUNS;
}

static double best_gmp_ms(mpz_t result, const mpz_t value) {
    double best = INFINITY;
    for (int run = 0; run < GMP_RUNS; run++) {
        double start = ms_now();
        mpz_mul(result, value, value);
        best = fmin(best, ms_now() - start);
    }
    return best;
}

int main(void) {
    int n = digit_count(number), *host;
    CHECK(cudaMallocHost(&host, n * sizeof *host));
    CHECK(cudaMalloc(&digits, n * sizeof *digits));
    CHECK(cudaMalloc(&product, n * sizeof *product));
    CHECK(cudaMalloc(&work, n / 2 * sizeof *work));
    CHECK(cudaMalloc(&carries, n * sizeof *carries));
    CHECK(cudaMalloc(&max_error, sizeof *max_error));
    CHECK(cudaMemset(max_error, 0, sizeof *max_error));
    for (int i = 0; i < n; i++) host[i] = rand() % number.base - number.base / 2;
    CHECK(cudaMemcpy(digits, host, n * sizeof *host, cudaMemcpyHostToDevice));

    mpz_t value, expected, modulus;
    mpz_inits(value, expected, modulus, NULL);
    mpz_ui_pow_ui(modulus, number.base, n);
    mpz_add_ui(modulus, modulus, 1);
    residue_value(value, host, number);
    double gmp = best_gmp_ms(expected, value);
    mpz_mod(expected, expected, modulus);

    square_and_carry();
    CHECK(cudaMemcpy(host, digits, n * sizeof *host, cudaMemcpyDeviceToHost));
    residue_value(value, host, number);
    if (mpz_cmp(value, expected) != 0) return puts("The GPU's square differs from GMP's."), 1;

    double gpu = gpu_ms(square_and_carry), fft = gpu_ms(square), next = gpu_ms(carry);
    float error;
    CHECK(cudaMemcpy(&error, max_error, sizeof error, cudaMemcpyDeviceToHost));
    printf("One squaring modulo %d^%d + 1 (%zu decimal digits); the results agree\n", number.base, n,
           mpz_sizeinbase(modulus, 10));
    printf("  GMP %s, mpz_mul alone  %8.3f ms\n", gmp_version, gmp);
    printf("  GPU, square and carry     %8.3f ms (apart: FFT square %.3f, next step %.3f)\n", gpu, fft, next);
    printf("  largest rounding error    %8.2g\n", error);
    printf("  The GPU is %.0f times as fast; the target is %d.\n", gmp / gpu, TARGET);
    return gmp / gpu >= TARGET ? 0 : 1;
}
