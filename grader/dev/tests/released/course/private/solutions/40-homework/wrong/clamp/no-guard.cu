// Expect: out-of-bounds
#include "clamp.h"

__global__ void clamp_kernel(int *out, const int *in, int most, int n) {
    int i = blockIdx.x * 64 + threadIdx.x;
    out[i] = min(in[i], most); // <- here
}

void clamp(int *out, const int *in, int most, int n) { clamp_kernel<<<(n + 63) / 64, 64>>>(out, in, most, n); }
