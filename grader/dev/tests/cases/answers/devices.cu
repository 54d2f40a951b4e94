// What the runtime answers about devices, kernels and faults. The argument chooses a scenario.
#include "show.h"
#include <assert.h>
#include <initializer_list>
__device__ int counter = 5;
__global__ void nop(void) {}
__global__ void __launch_bounds__(128) bounded(void) {}
__global__ void tiled(float *p) { __shared__ float tile[4096]; tile[threadIdx.x] = *p; __syncthreads(); *p = tile[(int)*p]; }
__global__ void store(int *p) { *p = 1; }
__global__ void insist(int n) { assert(n); }
static void ordinary(void) {}
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int n = -9, m, *d, *pinned; unsigned flags; size_t size, total; void *p; cudaDeviceProp card; cudaFuncAttributes kernel; cudaStream_t s; cudaEvent_t a;
    switch (atoi(argv[1])) {
    case 0:
        SHOW(cudaGetDeviceFlags(&flags)); VALUE(flags); SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync)); SHOW(cudaGetDeviceFlags(&flags)); VALUE(flags);
        SHOW(cudaFree(0)); SHOW(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceMapHost)); SHOW(cudaGetDeviceFlags(&flags)); VALUE(flags); SHOW(cudaSetDeviceFlags(3)); SHOW(cudaSetDeviceFlags(256));
        SHOW(cudaDeviceReset()); SHOW(cudaGetDeviceFlags(&flags)); VALUE(flags);
        SHOW(cudaGetDeviceCount(NULL)); SHOW(cudaGetDevice(NULL)); SHOW(cudaGetDeviceProperties(NULL, 0)); SHOW(cudaGetDeviceProperties(&card, 40)); SHOW(cudaGetDeviceProperties(&card, -1));
        SHOW(cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 40)); SHOW(cudaDeviceGetAttribute(&n, (cudaDeviceAttr)9999, 0)); SHOW(cudaDeviceGetAttribute(NULL, cudaDevAttrWarpSize, 0));
        SHOW(cudaDeviceCanAccessPeer(&n, 0, 0)); VALUE(n); SHOW(cudaDeviceCanAccessPeer(&n, 0, 40)); SHOW(cudaDeviceEnablePeerAccess(0, 0)); SHOW(cudaDeviceEnablePeerAccess(40, 0)); SHOW(cudaDeviceDisablePeerAccess(0));
        SHOW(cudaRuntimeGetVersion(&n)); VALUE(n); SHOW(cudaRuntimeGetVersion(NULL));
        break;
    case 1:
        for (int limit = 0; limit < 7; limit++) { size = 0; n = cudaDeviceGetLimit(&size, (cudaLimit)limit); printf("limit %d: %s %zu\n", limit, cudaGetErrorName((cudaError_t)n), limit == 6 ? 0 : size); }
        SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4001)); cudaDeviceGetLimit(&size, cudaLimitStackSize); VALUE(size); SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 20));
        SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20)); cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize); VALUE(size);
        SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 2 << 20)); cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize); VALUE(size); SHOW(cudaDeviceSetLimit((cudaLimit)99, 1));
        SHOW(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1)); SHOW(cudaDeviceGetCacheConfig((cudaFuncCache *)&n)); VALUE(n); SHOW(cudaDeviceSetCacheConfig((cudaFuncCache)9));
        break;
    case 2:
        SHOW(cudaFuncGetAttributes(&kernel, tiled)); VALUE(kernel.sharedSizeBytes); VALUE(kernel.maxThreadsPerBlock); VALUE(kernel.maxDynamicSharedSizeBytes); VALUE(kernel.preferredShmemCarveout); VALUE(kernel.binaryVersion);
        SHOW(cudaFuncGetAttributes(&kernel, bounded)); VALUE(kernel.maxThreadsPerBlock); SHOW(cudaFuncGetAttributes(&kernel, ordinary)); SHOW(cudaFuncGetAttributes(NULL, nop));
        SHOW(cudaLaunchKernel((void *)ordinary, 1, 1, NULL, 0, 0)); SHOW(cudaLaunchKernel((void *)NULL, 1, 1, NULL, 0, 0)); SHOW(cudaLaunchKernel((void *)nop, 1, 1, NULL, 0, 0));
        for (int threads : {0, 1, 33, 96, 256, 1000, 1024, 1025}) { n = -9; m = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, nop, threads, 0); printf("%d threads: %d, %d blocks\n", threads, m, n); }
        for (int bytes : {0, 1000, 20000, 32768, 32769}) { m = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, tiled, 64, bytes); printf("%d bytes: %d, %d blocks\n", bytes, m, n); }
        SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, bounded, 256, 0)); VALUE(n);
        SHOW(cudaOccupancyMaxPotentialBlockSize(&n, &m, nop)); VALUE(n); VALUE(m); SHOW(cudaOccupancyMaxPotentialBlockSize(&n, &m, bounded)); VALUE(n); VALUE(m); SHOW(cudaOccupancyMaxPotentialBlockSize(&n, &m, nop, 0, 300)); VALUE(n); VALUE(m);
        LAUNCH(tiled<<<1, 32, 32769>>>(NULL)); LAUNCH(nop<<<-1, 1>>>()); LAUNCH(nop<<<1, -1>>>()); LAUNCH(nop<<<1, 1, -1>>>()); LAUNCH(nop<<<dim3(1, 1, 0), 1>>>()); LAUNCH(nop<<<1, dim3(65536, 65536)>>>());
        SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 216064)); SHOW(cudaFuncSetAttribute(tiled, cudaFuncAttributeMaxDynamicSharedMemorySize, 216065));
        SHOW(cudaFuncSetAttribute(nop, cudaFuncAttributeMaxDynamicSharedMemorySize, -1)); SHOW(cudaFuncSetAttribute(nop, cudaFuncAttributeMaxDynamicSharedMemorySize, 100)); LAUNCH(nop<<<1, 1, 101>>>());
        SHOW(cudaFuncSetAttribute(nop, cudaFuncAttributePreferredSharedMemoryCarveout, 101)); SHOW(cudaFuncSetCacheConfig(nop, cudaFuncCachePreferShared));
        break;
    case 3:
        cudaMalloc(&d, 4); cudaMallocHost(&pinned, 4); cudaStreamCreate(&s); cudaEventCreate(&a); cudaEventRecord(a); nop<<<1, 1>>>();
        store<<<1, 1>>>(NULL); SHOW(cudaMemcpy(&n, d, 4, D2H));
        SHOW(cudaSetDevice(0)); SHOW(cudaGetDevice(&n)); SHOW(cudaGetDeviceProperties(&card, 0)); SHOW(cudaDeviceGetAttribute(&n, cudaDevAttrWarpSize, 0)); SHOW(cudaSetDeviceFlags(0)); SHOW(cudaGetDeviceFlags(&flags));
        SHOW(cudaMemGetInfo(&size, &total)); SHOW(cudaMemset(d, 0, 4)); SHOW(cudaMemcpy(d, &n, 0, H2D)); SHOW(cudaMemcpy(&n, &m, 4, H2H)); SHOW(cudaMemcpyToSymbol(counter, &n, 4)); SHOW(cudaMallocHost(&p, 4)); SHOW(cudaMalloc(&p, 0)); SHOW(cudaFree(NULL)); SHOW(cudaFreeHost(NULL));
        SHOW(cudaFreeHost(pinned)); SHOW(cudaStreamQuery(s)); SHOW(cudaStreamSynchronize(s)); SHOW(cudaEventRecord(a)); SHOW(cudaEventQuery(a)); SHOW(cudaEventDestroy(a)); SHOW(cudaStreamDestroy(s)); SHOW(cudaStreamCreate(&s)); SHOW(cudaEventCreate(&a));
        SHOW(cudaDeviceGetLimit(&size, cudaLimitStackSize)); SHOW(cudaFuncGetAttributes(&kernel, nop)); LAUNCH(nop<<<1, 2000>>>());
        break;
    case 4:
        store<<<1, 1>>>(NULL); SHOW(cudaDeviceSynchronize()); SHOW(cudaDeviceReset()); SHOW(cudaMalloc(&d, 4)); LAUNCH(nop<<<1, 1>>>()); SHOW(cudaDeviceSynchronize()); SHOW(cudaDeviceReset()); SHOW(cudaSetDevice(0)); SHOW(cudaMalloc(&d, 4));
        break;
    case 5:
        cudaMalloc(&d, 4); cudaMemcpyToSymbol(counter, &n, 4); cudaSetDevice(40); printf("%s\n", cudaGetErrorName(cudaDeviceReset())); SHOW(cudaGetLastError());
        SHOW(cudaFree(d)); SHOW(cudaMemcpyFromSymbol(&n, counter, 4)); VALUE(n);
        cudaSetDevice(40); cudaFree(&n); printf("the later of two errors: %s\n", cudaGetErrorName(cudaGetLastError()));
        break;
    case 6: LAUNCH(insist<<<1, 1>>>(0)); SHOW(cudaStreamSynchronize(0)); SHOW(cudaMalloc(&d, 4)); break;
    case 7:
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
        SHOW(cudaGetDeviceCount(&n)); VALUE(n); SHOW(cudaGetLastError()); SHOW(cudaSetDevice(0)); SHOW(cudaGetDevice(&n)); SHOW(cudaMalloc(&d, 4)); LAUNCH(nop<<<1, 1>>>()); SHOW(cudaGetDeviceProperties(&card, 0)); SHOW(cudaFree(NULL)); SHOW(cudaDeviceReset()); SHOW(cudaRuntimeGetVersion(&n));
        break;
    case 8: setenv("CUDA_VISIBLE_DEVICES", "0,40,1", 1); SHOW(cudaGetDeviceCount(&n)); VALUE(n); break;
    case 9: setenv("CUDA_VISIBLE_DEVICES", "0,0", 1); SHOW(cudaGetDeviceCount(&n)); VALUE(n); break;
    case 10:
        for (int code : {0, 1, 2, 3, 4, 9, 12, 13, 16, 17, 21, 35, 46, 52, 98, 100, 101, 200, 201, 209, 214, 215, 217, 218, 400, 401, 500, 600, 700, 701, 702, 704, 705, 708, 709, 710, 712, 713, 714, 715, 716, 717, 718, 719, 720, 800, 801, 999, 1000})
            printf("%d %s: %s\n", code, cudaGetErrorName((cudaError_t)code), cudaGetErrorString((cudaError_t)code));
        break;
    }
    return 0;
}
