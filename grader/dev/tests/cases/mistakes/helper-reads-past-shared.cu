// kind: out-of-bounds
// A small function, which the compiler inlines, reads one element past a shared array.
#include "../kit.h"
#ifdef FIXED
#define COUNT 32
#else
#define COUNT 33
#endif

__device__ int sum_of(const int *v, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += v[i]; // <- here
    return sum;
}

__global__ void add_up(int *out) {
    __shared__ int ones[32], twos[32];
    ones[threadIdx.x] = 1;
    twos[threadIdx.x] = 2;
    __syncthreads();
    out[threadIdx.x] = sum_of(ones, COUNT) + twos[0];
}

int main() {
    Array<int> out(32);
    add_up<<<1, 32>>>(out);
    puts(*out.fetch() == 34 ? "ok" : "wrong");
}
