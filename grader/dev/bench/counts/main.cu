// Runs the answers that bench.sh has gathered, for a profiler to count.
#include "check.h"

void run_steps(double *x, double *y, double *z);

enum { ARRAYS = 3, BYTES = 1 << 19 };

int main(void) {
    double *arrays[ARRAYS];
    for (int i = 0; i < ARRAYS; i++) {
        CHECK(cudaMalloc(&arrays[i], BYTES));
        CHECK(cudaMemset(arrays[i], 0, BYTES));
    }
    run_steps(arrays[0], arrays[1], arrays[2]);
    CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < ARRAYS; i++) CHECK(cudaFree(arrays[i]));
    return 0;
}
