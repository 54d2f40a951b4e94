// Timing on a real card, for the drivers of "measures" cases and for benchmarks. A failed call ends the program.
#pragma once
#include "check.h"

enum { WARM_UP_RUNS = 2, TIMED_RUNS = 21 };

static __global__ void fill_with_noise(float *values, size_t count) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        unsigned long long bits = (i + 1) * 0x9e3779b97f4a7c15ULL;
        bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93ULL;
        values[i] = (float)(bits >> 40) / (1 << 23) - 1;
    }
}

// Returns new device memory that holds values between -1 and 1. A card can be quicker on zeros than on real data.
static inline float *noise_on_device(size_t count) {
    float *values;
    CHECK(cudaMalloc(&values, count * sizeof(float)));
    fill_with_noise<<<1024, 256>>>(values, count);
    CHECK(cudaGetLastError());
    return values;
}

static inline int by_duration(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

// Returns the median time of what work(job) queues on the default stream. The runs are queued back to back, so that
// the card never waits for the host.
static inline double median_seconds(void (*work)(const void *job), const void *job) {
    cudaEvent_t marks[TIMED_RUNS + 1];
    for (int i = 0; i <= TIMED_RUNS; i++) CHECK(cudaEventCreate(&marks[i]));
    for (int i = -WARM_UP_RUNS; i < TIMED_RUNS; i++) {
        if (i == 0) CHECK(cudaEventRecord(marks[0]));
        work(job);
        if (i >= 0) CHECK(cudaEventRecord(marks[i + 1]));
    }
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());

    float milliseconds[TIMED_RUNS];
    for (int i = 0; i < TIMED_RUNS; i++) CHECK(cudaEventElapsedTime(&milliseconds[i], marks[i], marks[i + 1]));
    for (int i = 0; i <= TIMED_RUNS; i++) CHECK(cudaEventDestroy(marks[i]));
    qsort(milliseconds, TIMED_RUNS, sizeof(float), by_duration);
    return milliseconds[TIMED_RUNS / 2] / 1e3;
}
