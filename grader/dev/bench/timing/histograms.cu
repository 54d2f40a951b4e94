// Times lesson 7's two histograms with its own timer, on noise and on an image of one colour.
#include "atomic-histogram/atomic-histogram.h"
#include "check.h"
#include "honest-timer/honest-timer.h"
#include "shared-histogram/shared-histogram.h"
#include <string.h>

enum { N = 1 << 26, RUNS = 5 };

static unsigned *bins;
static unsigned char *pixels;

static void with_global_atomics(cudaStream_t) { atomic_histogram(bins, pixels, N); }
static void privatized(cudaStream_t) { shared_histogram(bins, pixels, N); }

static float time_and_keep(void (*histogram)(cudaStream_t), unsigned *result) {
    float ms = time_per_run(histogram, 0, RUNS);
    CHECK(cudaMemcpy(result, bins, BINS * sizeof *bins, cudaMemcpyDeviceToHost));
    return ms;
}

static bool compare(const char *image) {
    unsigned first[BINS], second[BINS];
    float slow = time_and_keep(with_global_atomics, first), fast = time_and_keep(privatized, second);
    bool same = memcmp(first, second, sizeof first) == 0;
    printf("  %-10s global atomics %7.3f ms, privatized %6.3f ms: %.0f times as fast%s\n", image, slow, fast,
           slow / fast, same ? "" : ", but the counts DIFFER");
    return same;
}

int main(void) {
    static unsigned char noise[N];
    for (int i = 0; i < N; i++) noise[i] = (unsigned char)(rand() >> 8);
    CHECK(cudaMalloc(&bins, BINS * sizeof *bins));
    CHECK(cudaMalloc(&pixels, N));
    printf("A histogram of %d pixels\n", N);
    CHECK(cudaMemcpy(pixels, noise, N, cudaMemcpyHostToDevice));
    bool same = compare("noise");
    CHECK(cudaMemset(pixels, 200, N));
    return compare("one colour") && same ? 0 : 1;
}
