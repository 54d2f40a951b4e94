/* Code in the manner of 2010: void ** casts, __mul24, register, macros, a complex struct, goto and switch. */
#include <assert.h>
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>
#include <malloc.h>
#include <math.h>
#include <memory.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>
#define imin(a, b) (a < b ? a : b)
#define DIM 40
const int N = 3 * 1024, threadsPerBlock = 64, blocksPerGrid = imin(8, (N + threadsPerBlock - 1) / threadsPerBlock);
const float scale = 1.5;
static void HandleError(cudaError err, char *file, int line) {
    if (err != cudaSuccess) { fprintf(stderr, "%s in %s at line %d\n", cudaGetErrorString(err), file, line); exit(EXIT_FAILURE); }
}
#define HANDLE_ERROR(err) (HandleError(err, __FILE__, __LINE__))
struct cuComplex {
    float r, i;
    __device__ cuComplex(float a, float b) : r(a), i(b) {}
    __device__ float magnitude2(void) { return r * r + i * i; }
    __device__ cuComplex operator*(const cuComplex &a) { return cuComplex(r * a.r - i * a.i, i * a.r + r * a.i); }
    __device__ cuComplex operator+(const cuComplex &a) { return cuComplex(r + a.r, i + a.i); }
};
extern "C" __global__ void julia(unsigned char *ptr) {
    cuComplex c(-0.8, 0.156), a(scale * (float)(DIM / 2 - (int)blockIdx.x) / (DIM / 2), scale * (float)(DIM / 2 - (int)blockIdx.y) / (DIM / 2));
    int i;
    for (i = 0; i < 20; i++) {
        a = a * a + c;
        if (a.magnitude2() > 1000) goto escaped;
    }
escaped:
    switch (i / 4) {
    case 0: i = ' '; break;
    case 1: i = '.'; break;
    case 2:
    case 3: i = "-+*%"[i % 4]; break;
    default: i = '#';
    }
    ptr[blockIdx.x + __mul24(blockIdx.y, gridDim.x)] = i;
}
__global__ static void __launch_bounds__(64, 2) dot(float *a, float *b, float *c) {
    __device__ __shared__ float cache[threadsPerBlock];
    register int tid = threadIdx.x + __umul24(blockIdx.x, blockDim.x);
    float temp = 0;
    while (tid < N) { temp += a[tid] * b[tid]; tid += blockDim.x * gridDim.x; }
    cache[threadIdx.x] = temp;
    __syncthreads();
    for (uint i = blockDim.x / 2; i != 0; i /= 2) { if (threadIdx.x < i) cache[threadIdx.x] += cache[threadIdx.x + i]; __syncthreads(); }
    if (threadIdx.x == 0) c[blockIdx.x] = cache[0];
}
typedef struct { int width, height, stride; float *elements; } Matrix;
__device__ Matrix GetSub(Matrix A, int row) { Matrix sub; sub.width = A.width; sub.stride = A.stride; sub.elements = &A.elements[A.stride * row]; return sub; }
__device__ __constant__ int shift = 2;
__global__ void rows(const Matrix A) { GetSub(A, blockIdx.x).elements[threadIdx.x] += shift; }
main(int argc, char **argv) {
    float *a = (float *)malloc(N * sizeof(float)), partial[blocksPerGrid], *dev_a, *dev_c, elapsed, c = 0;
    unsigned char picture[DIM][DIM], *dev_picture;
    struct timeval now;
    cudaEvent_t start, stop;
    gettimeofday(&now, NULL);
    HANDLE_ERROR(cudaEventCreate(&start)); HANDLE_ERROR(cudaEventCreate(&stop));
    HANDLE_ERROR(cudaMalloc((void **)&dev_a, N * sizeof(float)));
    HANDLE_ERROR(cudaMalloc((void **)&dev_c, sizeof partial));
    HANDLE_ERROR(cudaMalloc((void **)&dev_picture, sizeof picture));
    for (int i = 0; i < N; i++) a[i] = i;
    HANDLE_ERROR(cudaMemcpy(dev_a, a, N * sizeof(float), cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaEventRecord(start, 0));
    Matrix m = {32, 4, 64, dev_a};
    rows<<<4, 32>>>(m);
    dot<<<blocksPerGrid, threadsPerBlock>>>(dev_a, dev_a, dev_c);
    dim3 grid(ceil(DIM / 1.0), DIM);
    julia << <grid, 1 >> >(dev_picture);
    HANDLE_ERROR(cudaEventRecord(stop, 0)); HANDLE_ERROR(cudaEventSynchronize(stop));
    HANDLE_ERROR(cudaEventElapsedTime(&elapsed, start, stop));
    HANDLE_ERROR(cudaMemcpy(partial, dev_c, sizeof partial, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaMemcpy(picture, dev_picture, sizeof picture, cudaMemcpyDeviceToHost));
    for (int i = 0; i < blocksPerGrid; i++) c += partial[i];
    printf("%.9g, timed %d\n", c, elapsed > 0);
    for (int y = 10; y < 30; y += 2) printf("%.*s|\n", DIM, picture[y]);
    cudaEventDestroy(start); cudaEventDestroy(stop); cudaFree(dev_a); cudaFree(dev_c); cudaFree(dev_picture); free(a);
    cudaDeviceReset();
}
