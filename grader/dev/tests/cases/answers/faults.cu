// What the runtime answers after each kind of fault in a kernel, and inside callbacks. The argument chooses a scenario.
#include "show.h"
__global__ void store(int *p, long i) { p[i] = 1; }
__global__ void in_shared(int *p, int i) { __shared__ int tile[32]; tile[threadIdx.x] = 0; tile[i] = 1; __syncthreads(); *p = tile[*p]; }
__global__ void divide(int *p, int by) { *p = 7 / by; }
__global__ void allocates(void) { free(malloc(16)); printf("%s", ""); }
static void calls_cuda(void *answer) { *(cudaError_t *)answer = cudaDeviceSynchronize(); }
static void say_status(cudaStream_t stream, cudaError_t status, void *unused) { printf("callback: %s\n", cudaGetErrorName(status)); }
static void say(void *unused) { printf("host function\n"); }
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int *d, h[4] = {0}; float ms; void *p; size_t pitch; cudaStream_t s; cudaEvent_t a, b; cudaError_t inside = cudaSuccess; cudaPointerAttributes where;
    cudaMalloc(&d, 16); cudaMemset(d, 0, 16); cudaStreamCreate(&s); cudaEventCreate(&a); cudaEventCreate(&b);
    switch (atoi(argv[1])) {
    case 0: LAUNCH(store<<<1, 1>>>(h, 0)); break;
    case 1: LAUNCH(store<<<1, 1>>>(d, 4)); LAUNCH(store<<<1, 1>>>(d, 100)); LAUNCH(divide<<<1, 1>>>(d, 0)); break;
    case 2: LAUNCH(store<<<1, 1>>>(d, 1L << 33)); break;
    case 3: LAUNCH(in_shared<<<1, 32>>>(d, 100000)); break;
    case 4:
        cudaEventRecord(a, s); store<<<1, 1, 0, s>>>(NULL, 0); cudaEventRecord(b, s); cudaStreamAddCallback(s, say_status, NULL, 0); cudaLaunchHostFunc(s, say, NULL);
        SHOW(cudaEventSynchronize(b)); SHOW(cudaEventElapsedTime(&ms, a, b)); SHOW(cudaMemset(d, 0, 0)); SHOW(cudaMemcpy(NULL, h, 4, H2D)); SHOW(cudaMemcpy(d, h, 4, (cudaMemcpyKind)9));
        SHOW(cudaMallocHost(&p, 0)); SHOW(cudaMallocPitch(&p, &pitch, 4, 4)); SHOW(cudaMallocManaged(&p, 4)); SHOW(cudaFree(h)); SHOW(cudaSetDevice(40)); SHOW(cudaPointerGetAttributes(&where, d)); SHOW(cudaMalloc((void **)NULL, 4));
        break;
    case 5:
        SHOW(cudaLaunchHostFunc(s, calls_cuda, &inside)); SHOW(cudaStreamSynchronize(s)); SHOW(inside);
        LAUNCH(allocates<<<1, 1>>>()); SHOW(cudaDeviceSynchronize()); SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 24)); SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 21)); SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
        SHOW(cudaMallocPitch(&p, &pitch, (size_t)1 << 31, 1)); SHOW(cudaMemcpy2D(d, (size_t)1 << 31, h, 4, 4, 1, H2D)); SHOW(cudaMemcpy2D(d, 4, h, (size_t)1 << 31, 4, 1, H2D));
        break;
    }
    SHOW(cudaDeviceSynchronize()); SHOW(cudaFree(d));
    return 0;
}
