// The classic series of reductions: templated block sizes, typed dynamic shared memory, and a last warp with __syncwarp.
#include "../kit.h"
template <class T> struct SharedMemory {
    __device__ inline operator T *() { extern __shared__ int raw[]; return (T *)raw; }
};
template <class T, unsigned blockSize> __global__ void reduce(const T *in, T *out, unsigned n) {
    T *s = SharedMemory<T>(), sum = 0;
    unsigned t = threadIdx.x;
    for (unsigned i = blockIdx.x * blockSize * 2 + t; i < n; i += blockSize * 2 * gridDim.x) sum += in[i] + (i + blockSize < n ? in[i + blockSize] : 0);
    s[t] = sum;
    __syncthreads();
    if (blockSize >= 256) { if (t < 128) s[t] = sum += s[t + 128]; __syncthreads(); }
    if (blockSize >= 128) { if (t < 64) s[t] = sum += s[t + 64]; __syncthreads(); }
    if (t < 32) {
        volatile T *v = s;
        for (int gap = 32; gap; gap /= 2) { sum += v[t + gap]; __syncwarp(); v[t] = sum; __syncwarp(); }
    }
    if (t == 0) out[blockIdx.x] = sum;
}
__inline__ __device__ float warp_max(float v) { for (int m = 16; m; m >>= 1) v = fmaxf(v, __shfl_xor_sync(0xffffffff, v, m, 32)); return v; }
__forceinline__ __device__ float block_sum(float v) {
    static __shared__ float shared[32];
    int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
    for (int o = warpSize / 2; o > 0; o /= 2) v += __shfl_down_sync(~0u, v, o);
    if (lane == 0) shared[warp] = v;
    __syncthreads();
    v = threadIdx.x < blockDim.x / warpSize ? shared[lane] : 0;
    if (warp == 0) for (int o = warpSize / 2; o > 0; o /= 2) v += __shfl_down_sync(~0u, v, o);
    return v;
}
__global__ void softmax(const float *x, float *y) {
    extern __shared__ __align__(16) unsigned char bytes[];
    float *peaks = reinterpret_cast<float *>(bytes), *total = peaks + 4;
    float v = x[blockIdx.x * 128 + threadIdx.x], peak = warp_max(v);
    if (threadIdx.x % 32 == 0) peaks[threadIdx.x / 32] = peak;
    __syncthreads();
    v = expf(v - max(max(peaks[0], peaks[1]), max(peaks[2], peaks[3])));
    float sum = block_sum(v);
    if (!threadIdx.x) *total = sum;
    __syncthreads();
    y[blockIdx.x * 128 + threadIdx.x] = v / *total;
}
__global__ void large(int *out, int n) {
    extern __shared__ int big[];
    for (int i = threadIdx.x; i < n; i += blockDim.x) big[i] = i;
    __syncthreads();
    out[threadIdx.x] = big[n - 1 - threadIdx.x];
}
template <class T, unsigned Size> void run(const char *name) {
    Array<T> in(5003, [](int i) { return (T)(mix(i) % 1000) / 7; }), partial(5), total(1);
    void (*kernel)(const T *, T *, unsigned) = reduce<T, Size>;
    kernel<<<5, Size, Size * sizeof(T)>>>(in, partial, 5003);
    unsigned count = 5;
    void *arguments[] = {&partial.device, &total.device, &count};
    CHECK(cudaLaunchKernel((void *)kernel, 1, Size, arguments, Size * sizeof(T), 0));
    printf("%s %.17g\n", name, (double)*total.fetch());
}
int main() {
    run<int, 64>("int"), run<float, 128>("float"), run<double, 256>("double");
    Array<float> x(256, [](int i) { return mix(i) % 100 / 20.0f; }), y(256);
    softmax<<<2, 128, 20>>>(x, y);
    printf("%.5f %.5f\n", y.fetch()[3], y.fetch()[200]);
    Array<int> out(64);
    CHECK(cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000));
    large<<<1, 64, 100000>>>(out, 25000);
    out.show("large");
    int blocks;
    CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, large, 256, 40000));
    printf("%d blocks\n", blocks);
}
