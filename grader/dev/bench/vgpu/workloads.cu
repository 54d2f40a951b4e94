// Kernels of several characters, at any size. `workloads NAME COUNT` prints the seconds that one takes on COUNT
// elements, and the bytes of device memory that it touches. The host holds no array, so peak memory is the device's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { THREADS = 256 };
#define INDEX (blockIdx.x * THREADS + threadIdx.x)

__global__ void fill(unsigned *values) { values[INDEX] = INDEX * 2654435761u; }

__global__ void stencil(const unsigned *in, unsigned *out, unsigned count) {
    if (INDEX > 0 && INDEX < count - 1) out[INDEX] = in[INDEX - 1] + in[INDEX] + in[INDEX + 1];
}

__global__ void bytes(const unsigned *in, unsigned *out, unsigned count) {
    const unsigned char *from = (const unsigned char *)in;
    for (unsigned i = INDEX + 1; i < 4 * count - 1; i += count)
        ((unsigned char *)out)[i] = (from[i - 1] + from[i + 1]) / 2;
}

__global__ void scattered(const unsigned *in, unsigned *out, unsigned count) { out[INDEX] += in[in[INDEX] % count]; }

__global__ void histogram(const unsigned *in, unsigned *out, unsigned count) { atomicAdd(&out[in[INDEX] % count], 1); }

__global__ void reduction(const unsigned *in, unsigned *out, unsigned) {
    __shared__ unsigned part[THREADS];
    unsigned t = threadIdx.x, sum = part[t] = in[INDEX];
    for (unsigned half = THREADS / 2; half >= 32; half /= 2) {
        __syncthreads();
        if (t < half) sum = part[t] += part[t + half];
    }
    for (int gap = 16; t < 32 && gap; gap /= 2) sum += __shfl_down_sync(~0u, sum, gap);
    out[INDEX] = sum;
}

__global__ void divergent(const unsigned *in, unsigned *out, unsigned) {
    unsigned steps = 0;
    for (unsigned value = in[INDEX] % 64 + 1; value != 1; steps++) {
        if (value % 2) value = 3 * value + 1;
        else value /= 2;
    }
    out[INDEX] = steps;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        void (*kernel)(const unsigned *, unsigned *, unsigned);
    } workloads[] = {{"stencil", stencil},     {"bytes", bytes},         {"scattered", scattered},
                     {"histogram", histogram}, {"reduction", reduction}, {"divergent", divergent}};
    if (argc != 3) return 2;
    unsigned count = strtoul(argv[2], NULL, 10) / THREADS * THREADS, *in, *out;
    cudaMalloc(&in, count * sizeof *in);
    cudaMalloc(&out, count * sizeof *out);
    cudaMemset(out, 0, count * sizeof *out);
    fill<<<count / THREADS, THREADS>>>(in);
    cudaDeviceSynchronize();
    double start = now();
    for (const auto &workload : workloads)
        if (strcmp(workload.name, argv[1]) == 0) workload.kernel<<<count / THREADS, THREADS>>>(in, out, count);
    cudaError_t error = cudaDeviceSynchronize();
    printf("%f %zu\n", now() - start, 2 * sizeof *in * count);
    cudaMemcpy(&count, out, sizeof count, cudaMemcpyDeviceToHost);
    cudaFree(in);
    cudaFree(out);
    return error != cudaSuccess;
}
