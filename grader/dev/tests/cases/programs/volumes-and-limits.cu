// 3D allocations and copies, 2D sets, a device heap, and what the device says of itself.
#include "../kit.h"
__global__ void fill(cudaPitchedPtr p, int height) {
    float *row = (float *)((char *)p.ptr + (threadIdx.z * height + threadIdx.y) * p.pitch);
    row[threadIdx.x] += threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z;
}
__global__ void heap(int *out) {
    __shared__ int *data;
    if (threadIdx.x == 0) data = (int *)malloc(blockDim.x * sizeof(int));
    __syncthreads();
    data[threadIdx.x] = threadIdx.x * blockIdx.x;
    __syncthreads();
    out[blockIdx.x * blockDim.x + threadIdx.x] = data[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
    if (threadIdx.x == 0) free(data);
}
__global__ void waits(int *out) {
    long long start = clock64();
    while (clock64() - start < 1000) {}
    *out = clock() != 0;
}
int main() {
    float host[3][4][5];
    cudaExtent extent = make_cudaExtent(5 * sizeof(float), 4, 3);
    cudaPitchedPtr volume;
    CHECK(cudaMalloc3D(&volume, extent));
    CHECK(cudaMemset3D(volume, 0, extent));
    CHECK(cudaMemset2D(volume.ptr, volume.pitch, 0x40, 8, 2));
    fill<<<1, dim3(5, 4, 3)>>>(volume, 4);
    cudaMemcpy3DParms copy = {0};
    copy.srcPtr = volume, copy.dstPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 5, 4), copy.extent = extent, copy.kind = cudaMemcpyDeviceToHost;
    CHECK(cudaMemcpy3D(&copy));
    printf("pitch %zu: %g %g\n", volume.pitch, host[0][1][1], host[2][3][4]);
    CHECK(cudaFree(volume.ptr));
    Array<int> out(120);
    heap<<<3, 40>>>(out), waits<<<1, 1>>>(out), out.show("heap");
    cudaDeviceProp p;
    CHECK(cudaGetDeviceProperties(&p, 0));
    printf("%d.%d %d %d %zu %zu %zu %d %d %d %d\n", p.major, p.minor, p.warpSize, p.multiProcessorCount, p.sharedMemPerBlock, p.sharedMemPerBlockOptin,
           p.totalConstMem, p.regsPerBlock, p.maxThreadsPerMultiProcessor, p.maxGridSize[1], p.maxThreadsDim[2]);
    printf("%d %d %d %d\n", p.concurrentKernels, p.unifiedAddressing, p.managedMemory, p.canMapHostMemory);
    int value, grid, block, least, greatest;
    size_t stack, heap_size;
    CHECK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxBlocksPerMultiprocessor, 0));
    CHECK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, waits));
    CHECK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    CHECK(cudaDeviceGetLimit(&stack, cudaLimitStackSize));
    CHECK(cudaDeviceGetLimit(&heap_size, cudaLimitMallocHeapSize));
    cudaFuncAttributes attributes;
    CHECK(cudaFuncGetAttributes(&attributes, heap));
    printf("%d %d %d %d %d %zu %zu %zu %d\n", value, grid, block, least, greatest, stack, heap_size, attributes.sharedSizeBytes, attributes.maxThreadsPerBlock);
}
