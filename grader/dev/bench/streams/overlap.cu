// Times copies from pageable and pinned memory, and lesson 10's pipeline with more and more chunks.
#include "check.h"
#include "chunk-pipeline/chunk-pipeline.h"
#include "stir.h"
#include <math.h>
#include <string.h>
#include <time.h>

enum { N = 1 << 26, ROUNDS = 500, RUNS = 5 };

static const size_t bytes = N * sizeof(unsigned);
static unsigned *in, *out, *device;
static int chunks;

static void upload(void) { CHECK(cudaMemcpy(device, in, bytes, cudaMemcpyHostToDevice)); }
static void kernel(void) { queue_stir(device, N, ROUNDS, 0); }
static void download(void) { CHECK(cudaMemcpy(out, device, bytes, cudaMemcpyDeviceToHost)); }
static void pipeline(void) { stir_in_chunks(out, in, device, N, N / chunks, ROUNDS); }

static double best_ms(void (*work)(void)) {
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        struct timespec start, stop;
        clock_gettime(CLOCK_MONOTONIC, &start);
        work();
        CHECK(cudaDeviceSynchronize());
        clock_gettime(CLOCK_MONOTONIC, &stop);
        best = fmin(best, (stop.tv_sec - start.tv_sec) * 1e3 + (stop.tv_nsec - start.tv_nsec) * 1e-6);
    }
    return best;
}

static bool sample_is_right(void) {
    for (int i = 0; i < N; i += 9973)
        if (out[i] != stirred(in[i], ROUNDS)) return false;
    return true;
}

static bool measure(const char *memory, int most_chunks) {
    for (int i = 0; i < N; i++) in[i] = i;
    double up = best_ms(upload), compute = best_ms(kernel), down = best_ms(download), whole = 0;
    printf("%s memory, %zu MiB: upload %.2f ms, kernel %.2f ms, download %.2f ms\n", memory, bytes >> 20, up, compute,
           down);
    for (chunks = 1; chunks <= most_chunks; chunks *= 4) {
        memset(out, 0, bytes);
        double ms = best_ms(pipeline);
        if (!sample_is_right()) return puts("The pipeline's result is wrong."), false;
        if (chunks == 1) whole = ms;
        printf("  %4d chunks %7.2f ms, %.2f times as fast as one\n", chunks, ms, whole / ms);
    }
    return true;
}

int main(void) {
    static unsigned pageable_in[N], pageable_out[N];
    CHECK(cudaMalloc(&device, bytes));
    in = pageable_in, out = pageable_out;
    if (!measure("Pageable", 16)) return 1;
    CHECK(cudaMallocHost(&in, bytes));
    CHECK(cudaMallocHost(&out, bytes));
    return measure("Pinned", 4096) ? 0 : 1;
}
