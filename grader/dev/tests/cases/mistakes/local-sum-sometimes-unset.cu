// kind: uninitialized
// The lanes past the end take part in a warp's sum with a variable that they never set.
#include "../kit.h"

__global__ void warp_sum(const float *v, int n, float *total) {
    float sum;
    if (threadIdx.x < n) sum = v[threadIdx.x];
#ifdef FIXED
    else sum = 0;
#endif
    for (int gap = 16; gap > 0; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap); // <- here
    if (threadIdx.x == 0) *total = sum;
}

int main() {
    Array<float> v(20, [](int) { return 1.0f; }), total(1);
    warp_sum<<<1, 32>>>(v, 20, total);
    puts(*total.fetch() == 20 ? "ok" : "wrong");
}
