#include "clamp.h"

__global__ void clamp_kernel(int *out, const int *in, int most, int n) {
    for (int i = threadIdx.x; i < n; i += 64) out[i] = in[i] > most ? most : in[i];
}

void clamp(int *out, const int *in, int most, int n) { clamp_kernel<<<1, 64>>>(out, in, most, n); }
