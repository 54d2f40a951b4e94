// Checks and times each transpose on six shapes. Writes the shares, for the book's chart, to the file that is named.
#include "check-cublas.h"
#include "harness/measure.h"

typedef void Transpose(float *out, const float *in, int rows, int cols);
Transpose naive_transpose, shared_tile, padded_tile, tuned_transpose;

static cublasHandle_t blas;

// cuBLAS stores by columns, so to it `in` is cols x rows.
static void with_cublas(float *out, const float *in, int rows, int cols) {
    const float one = 1, zero = 0;
    CHECK_BLAS(cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, in, cols, &zero, out, rows, out, rows));
}

static void copy(float *out, const float *in, int rows, int cols) {
    CHECK(cudaMemcpyAsync(out, in, sizeof(float) * rows * cols, cudaMemcpyDeviceToDevice));
}

enum { NAIVE, TILED, PADDED, CUBLAS, TUNED, KERNELS, SHAPES = 6 };

static const struct {
    const char *name;
    Transpose *run;
} kernels[KERNELS] = {{"Naive", naive_transpose},
                      {"Shared tile", shared_tile},
                      {"Padded tile", padded_tile},
                      {"cublasSgeam", with_cublas},
                      {"Tuned", tuned_transpose}};

static const struct {
    int rows, cols;
    double target;
} shapes[SHAPES] = {{8192, 8192, 0.95},  {16384, 16384, 0.95}, {8191, 8193, 0.92},
                    {10000, 7001, 0.92}, {2000000, 33, 0.92},  {33, 2000000, 0.92}};

typedef struct {
    Transpose *run;
    float *out, *in;
    int rows, cols;
} Job;

static void run_job(const void *opaque) {
    const Job *job = (const Job *)opaque;
    job->run(job->out, job->in, job->rows, job->cols);
}

__device__ int found_wrong;

__global__ void compare(Job job) {
    int row = blockIdx.x;
    for (int col = threadIdx.x; col < job.cols; col += blockDim.x)
        if (job.out[col * job.rows + row] != job.in[row * job.cols + col]) found_wrong = 1;
}

static double checked_seconds(Job job, int kernel) {
    job.run = kernels[kernel].run;
    CHECK(cudaMemset(job.out, 0xff, sizeof(float) * job.rows * job.cols)); // NaN
    double seconds = median_seconds(run_job, &job);
    int wrong;
    compare<<<job.rows, 256>>>(job);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpyFromSymbol(&wrong, found_wrong, sizeof wrong));
    if (!wrong) return seconds;
    fprintf(stderr, "%s is WRONG on %d x %d\n", kernels[kernel].name, job.rows, job.cols);
    exit(EXIT_FAILURE);
}

// Fills in each kernel's share on one shape, and prints a row. Returns whether the tuned kernel met its targets.
static bool measure(int shape, double shares[KERNELS]) {
    int rows = shapes[shape].rows, cols = shapes[shape].cols;
    Job job = {copy, noise_on_device(rows * cols), noise_on_device(rows * cols), rows, cols};
    // The copy gets two tries, so that a slow start cannot flatter the others.
    double copy_seconds = fmin(median_seconds(run_job, &job), median_seconds(run_job, &job));
    printf("%7d x %-7d %9.0f", rows, cols, 2.0 * sizeof(float) * rows * cols / copy_seconds / 1e9);
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        shares[kernel] = copy_seconds / checked_seconds(job, kernel);
        printf(" %12.3f", shares[kernel]);
    }
    bool met = shares[TUNED] >= shapes[shape].target && shares[TUNED] >= shares[CUBLAS];
    printf("   %.2f and cuBLAS: %s\n", shapes[shape].target, met ? "met" : "MISSED");
    CHECK(cudaFree(job.out));
    CHECK(cudaFree(job.in));
    return met;
}

static bool write_shares(const char *path, double shares[SHAPES][KERNELS]) {
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fputs("Kernel", file);
    for (int shape = 0; shape < SHAPES; shape++) fprintf(file, "\t%dx%d", shapes[shape].rows, shapes[shape].cols);
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        fprintf(file, "\n%s", kernels[kernel].name);
        for (int shape = 0; shape < SHAPES; shape++) fprintf(file, "\t%.3f", shares[shape][kernel]);
    }
    fputc('\n', file);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    CHECK_BLAS(cublasCreate(&blas));
    printf("Speed as a share of a device-to-device copy, median of %d\n%17s %9s", TIMED_RUNS, "", "Copy GB/s");
    for (int kernel = 0; kernel < KERNELS; kernel++) printf(" %12s", kernels[kernel].name);
    printf("   Target\n");

    double shares[SHAPES][KERNELS];
    bool met = true;
    for (int shape = 0; shape < SHAPES; shape++) met = measure(shape, shares[shape]) && met;
    CHECK_BLAS(cublasDestroy(blas));
    if (argc > 1 && !write_shares(argv[1], shares)) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
