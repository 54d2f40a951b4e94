// Checks and times lesson 9's kernels on 4096 x 4096 floats, beside cublasSgemm without tensor cores.
#include "check-cublas.h"
#include "harness/measure.h"

enum { N = 4096 };
static const double TARGET = 0.75;

typedef void Multiply(float *c, int ldc, const float *a, int lda, const float *b, int ldb, int m, int n, int k);
Multiply naive_product, shared_tiles, register_tiles;

static cublasHandle_t blas;
static float *a, *b, *c;

static void with_cublas(float *c, int ldc, const float *a, int lda, const float *b, int ldb, int m, int n, int k) {
    const float one = 1, zero = 0;
    CHECK_BLAS(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc));
}

static void run_job(const void *job) { (*(Multiply *const *)job)(c, N, a, N, b, N, N, N, N); }

__device__ int found_wrong;

// Sums of floats stay well inside this tolerance. Tensor cores, which round their inputs to 10 bits, do not.
__global__ void compare_with_doubles(const float *c, const float *a, const float *b) {
    int row = blockIdx.x * blockDim.x + threadIdx.x, col = blockIdx.y;
    double sum = 0;
    for (int p = 0; p < N; p++) sum += (double)a[row + p * N] * b[p + col * N];
    if (!(fabs(c[row + col * N] - sum) <= 2e-3)) found_wrong = 1;
}

static double checked_teraflops(const char *name, Multiply *multiply) {
    CHECK(cudaMemset(c, 0xff, sizeof(float) * N * N)); // NaN
    double seconds = median_seconds(run_job, &multiply);
    int wrong;
    compare_with_doubles<<<dim3(N / 256, N), 256>>>(c, a, b);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyFromSymbol(&wrong, found_wrong, sizeof wrong));
    if (!wrong) return 2.0 * N * N * N / seconds / 1e12;
    fprintf(stderr, "%s is WRONG\n", name);
    exit(EXIT_FAILURE);
}

static double report(const char *name, Multiply *multiply, double cublas) {
    double speed = checked_teraflops(name, multiply);
    printf("  %-15s %5.1f TFLOP/s, %.2f of cuBLAS\n", name, speed, speed / cublas);
    return speed / cublas;
}

int main(void) {
    float *noise = noise_on_device(3 * N * N);
    a = noise, b = a + N * N, c = b + N * N;
    CHECK_BLAS(cublasCreate(&blas));
    CHECK_BLAS(cublasSetMathMode(blas, CUBLAS_DEFAULT_MATH)); // In float, tensor cores have to be asked for.

    printf("A product of %d x %d floats, median of %d\n", N, N, TIMED_RUNS);
    double cublas = checked_teraflops("cublasSgemm", with_cublas);
    printf("  %-15s %5.1f TFLOP/s\n", "cublasSgemm", cublas);
    report("Naive", naive_product, cublas);
    report("Shared tiles", shared_tiles, cublas);
    bool met = report("Register tiles", register_tiles, cublas) >= TARGET;
    printf("Target, %.2f of cuBLAS: %s\n", TARGET, met ? "met" : "MISSED");

    CHECK_BLAS(cublasDestroy(blas));
    CHECK(cudaFree(noise));
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
