// Many small programs in one file, so that it compiles once. `PROGRAM NAME` runs one, and `PROGRAM NAME fixed` mends it.
// A comment `<- KIND: TEXT` marks the line of each finding, and `<- other` the second line that it must name.
// A scenario with no mark is correct as it stands. The machine has two cards.
#include <assert.h>
#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define H2D cudaMemcpyHostToDevice
#define D2H cudaMemcpyDeviceToHost
#define D2D cudaMemcpyDeviceToDevice

enum { N = 64, BYTES = N * sizeof(int) };

static void (*chosen)(void);
static bool fixed;

#define SCENARIO(name)                                                                \
    static void name(void);                                                           \
    __attribute__((constructor)) static void offer_##name(int argc, char **argv) {    \
        if (strcmp(argv[1], #name) == 0) chosen = name;                               \
    }                                                                                 \
    static void name(void)

__global__ void fill(int *to, int value) { to[threadIdx.x] = value; }
__global__ void add_one(int *to, const int *from) { to[threadIdx.x] = from[threadIdx.x] + 1; }

// Every scenario starts with these. The arrays hold N zeros, and are read at the end.
static int *a, *b, *pinned, *managed, host[N];
static cudaStream_t first, second, apart;
static cudaEvent_t event, later;

int main(int argc, char **argv) {
    fixed = argc > 2;
    cudaMalloc(&a, BYTES);
    cudaMalloc(&b, BYTES);
    cudaMallocHost(&pinned, BYTES);
    cudaMallocManaged(&managed, BYTES);
    for (int *array : {a, b, pinned, managed}) cudaMemset(array, 0, BYTES);
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking);
    cudaEventCreate(&event);
    cudaEventCreate(&later);
    cudaDeviceSynchronize();
    chosen();
    cudaSetDevice(0);
    cudaDeviceSynchronize();
    for (int *array : {a, b})
        if (array) cudaMemcpy(host, array, BYTES, D2H);
    cudaFree(a);
    cudaFree(b);
    cudaFreeHost(pinned);
    cudaFree(managed);
    return 0;
}
