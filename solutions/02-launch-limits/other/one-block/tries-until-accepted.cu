// Tries the largest block first, and halves it for as long as the card refuses the launch.
#include "check.h"
#include "one-block.h"

__global__ void square(float *out, const float *a, const float *b, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (a[i] - b[i]) * (a[i] - b[i]);
}

void squared_differences(float *out, const float *a, const float *b, int n) {
    cudaError_t error = cudaSuccess;
    for (int threads = 2048; n > 0 && threads >= 32; threads /= 2) {
        square<<<(n + threads - 1) / threads, threads>>>(out, a, b, n);
        error = cudaGetLastError();
        if (error == cudaSuccess) return;
    }
    CHECK(error);
}
