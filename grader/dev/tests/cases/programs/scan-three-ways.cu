// Kogge-Stone, Brent-Kung and Blelloch scans, and a scan across blocks that passes sums on through flags.
#include "../kit.h"
#define SECTION 128
__global__ void kogge_stone(const int *x, int *y, int n) {
    __shared__ int xy[SECTION];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    xy[threadIdx.x] = i < n ? x[i] : 0;
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        int temp;
        if (threadIdx.x >= stride) temp = xy[threadIdx.x] + xy[threadIdx.x - stride];
        __syncthreads();
        if (threadIdx.x >= stride) xy[threadIdx.x] = temp;
    }
    if (i < n) y[i] = xy[threadIdx.x];
}
__global__ void brent_kung(const int *x, int *y, int n) {
    __shared__ int xy[SECTION];
    int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
    xy[threadIdx.x] = i < n ? x[i] : 0;
    xy[threadIdx.x + blockDim.x] = i + blockDim.x < n ? x[i + blockDim.x] : 0;
    for (unsigned stride = 1; stride <= blockDim.x; stride *= 2) {
        __syncthreads();
        unsigned index = (threadIdx.x + 1) * 2 * stride - 1;
        if (index < SECTION) xy[index] += xy[index - stride];
    }
    for (int stride = SECTION / 4; stride > 0; stride /= 2) {
        __syncthreads();
        unsigned index = (threadIdx.x + 1) * stride * 2 - 1;
        if (index + stride < SECTION) xy[index + stride] += xy[index];
    }
    __syncthreads();
    if (i < n) y[i] = xy[threadIdx.x];
    if (i + blockDim.x < n) y[i + blockDim.x] = xy[threadIdx.x + blockDim.x];
}
#define PADDED(i) ((i) + ((i) >> 5))
__global__ void blelloch(const int *x, int *y, int n) {
    extern __shared__ int temp[];
    int t = threadIdx.x, offset = 1;
    temp[PADDED(t)] = x[t];
    temp[PADDED(t + n / 2)] = x[t + n / 2];
    for (int d = n >> 1; d > 0; d >>= 1, offset *= 2) {
        __syncthreads();
        if (t < d) temp[PADDED(offset * (2 * t + 2) - 1)] += temp[PADDED(offset * (2 * t + 1) - 1)];
    }
    if (t == 0) temp[PADDED(n - 1)] = 0;
    for (int d = 1; d < n; d *= 2) {
        offset >>= 1;
        __syncthreads();
        if (t < d) {
            int a = PADDED(offset * (2 * t + 1) - 1), b = PADDED(offset * (2 * t + 2) - 1), kept = temp[a];
            temp[a] = temp[b];
            temp[b] += kept;
        }
    }
    __syncthreads();
    y[t] = temp[PADDED(t)];
    y[t + n / 2] = temp[PADDED(t + n / 2)];
}
__device__ unsigned block_counter;
__global__ void domino(int *y, int n, int *flags, int *sums) {
    __shared__ unsigned ticket;
    __shared__ int previous;
    if (threadIdx.x == 0) ticket = atomicAdd(&block_counter, 1);
    __syncthreads();
    unsigned block = ticket, i = block * SECTION + threadIdx.x;
    if (threadIdx.x == 0) {
        while (block > 0 && atomicAdd(&flags[block], 0) == 0) {}
        __threadfence();
        previous = sums[block];
        sums[block + 1] = previous + y[min(n, (int)(block + 1) * SECTION) - 1];
        __threadfence();
        atomicAdd(&flags[block + 1], 1);
    }
    __syncthreads();
    if (i < n) y[i] += previous;
}
int main() {
    const int n = 700;
    Array<int> x(n, [](int i) { return (int)(mix(i) % 19) - 5; }), y(n), flags(7), sums(7);
    brent_kung<<<6, SECTION / 2>>>(x, y, n);
    y.show("brent-kung");
    blelloch<<<1, 256, PADDED(512) * sizeof(int)>>>(x, y, 512);
    y.show("blelloch");
    kogge_stone<<<6, SECTION>>>(x, y, n);
    y.show("kogge-stone");
    domino<<<6, SECTION>>>(y, n, flags, sums);
    y.show("domino");
    printf("total %d\n", y.host[n - 1]);
}
