// What the runtime answers about streams and events, and which calls wait. The argument chooses a scenario.
#include "show.h"
__global__ void nop(void) {}
// Takes tens of milliseconds on a card. The virtual GPU runs nothing until it must, so there it need not be slow.
__global__ void slow(unsigned *p) {
#ifndef __clang__
    for (long long start = clock64(); clock64() - start < 100000000;) {}
#endif
    *p = 1;
}
static void say(void *text) { printf("%s\n", (const char *)text); }
static void say_status(cudaStream_t stream, cudaError_t status, void *text) { printf("%s: %s\n", (const char *)text, cudaGetErrorName(status)); }
#define WAITS(stream, ...) do { slow<<<1, 1, 0, stream>>>(d); cudaEventRecord(a, stream); __VA_ARGS__; \
    printf("after a kernel in %s, %s %s\n", #stream, #__VA_ARGS__, cudaEventQuery(a) == cudaSuccess ? "waits" : "does not wait"); cudaDeviceSynchronize(); } while (0)
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    unsigned *d, *e, *pinned, *managed, h[64] = {0}, flags; int n, m; float ms; void *p; cudaStream_t s, apart, other; cudaEvent_t a, b;
    cudaMalloc(&d, 256); cudaMalloc(&e, 256); cudaMallocHost(&pinned, 256); cudaMallocManaged(&managed, 256); cudaMemset(e, 0, 256);
    cudaStreamCreate(&s); cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking); cudaEventCreate(&a); cudaEventCreate(&b);
    slow<<<1, 1>>>(d); nop<<<1, 1>>>(); cudaDeviceSynchronize();
    switch (atoi(argv[1])) {
    case 0:
        SHOW(cudaStreamCreate(NULL)); SHOW(cudaStreamCreateWithFlags(&other, 2)); SHOW(cudaStreamDestroy(0)); SHOW(cudaStreamQuery(0)); SHOW(cudaStreamSynchronize(cudaStreamPerThread));
        SHOW(cudaDeviceGetStreamPriorityRange(&n, &m)); VALUE(n); VALUE(m); SHOW(cudaDeviceGetStreamPriorityRange(NULL, NULL));
        SHOW(cudaStreamCreateWithPriority(&other, 0, -100)); SHOW(cudaStreamGetPriority(other, &n)); VALUE(n); SHOW(cudaStreamCreateWithPriority(&other, 0, 100)); SHOW(cudaStreamGetPriority(other, &n)); VALUE(n);
        SHOW(cudaStreamGetFlags(apart, &flags)); VALUE(flags); SHOW(cudaStreamGetFlags(0, &flags)); VALUE(flags); SHOW(cudaStreamGetFlags(s, NULL));
        SHOW(cudaEventCreate(NULL)); SHOW(cudaEventCreateWithFlags(&b, 64)); SHOW(cudaEventCreateWithFlags(&b, cudaEventInterprocess));
        SHOW(cudaEventRecord(NULL)); SHOW(cudaEventQuery(NULL)); SHOW(cudaEventSynchronize(NULL)); SHOW(cudaEventDestroy(NULL)); SHOW(cudaStreamWaitEvent(s, NULL, 0));
        SHOW(cudaEventSynchronize(a)); SHOW(cudaStreamWaitEvent(s, a, 0)); SHOW(cudaStreamWaitEvent(s, a, 8)); SHOW(cudaEventRecord(a)); SHOW(cudaEventSynchronize(a));
        SHOW(cudaEventElapsedTime(&ms, a, a)); VALUE(ms == 0); SHOW(cudaEventElapsedTime(NULL, a, a)); SHOW(cudaEventElapsedTime(&ms, a, NULL));
        SHOW(cudaLaunchHostFunc(s, NULL, NULL)); SHOW(cudaStreamAddCallback(s, say_status, NULL, 1));
        break;
    case 1:
        cudaEventRecord(a, s); slow<<<1, 1, 0, s>>>(d); cudaEventRecord(b, s);
        n = cudaEventElapsedTime(&ms, a, b); printf("early: %s, then %s\n", cudaGetErrorName((cudaError_t)n), cudaGetErrorName(cudaGetLastError()));
        SHOW(cudaEventSynchronize(b)); SHOW(cudaEventElapsedTime(&ms, a, b)); VALUE(ms > 0); SHOW(cudaEventElapsedTime(&ms, b, a)); VALUE(ms < 0);
        slow<<<1, 1, 0, s>>>(d); n = cudaStreamQuery(s); printf("busy: %s, then %s\n", cudaGetErrorName((cudaError_t)n), cudaGetErrorName(cudaGetLastError()));
        slow<<<1, 1, 0, s>>>(d); cudaEventRecord(b, s); SHOW(cudaEventQuery(b)); SHOW(cudaStreamQuery(s)); SHOW(cudaEventQuery(b)); SHOW(cudaStreamQuery(0)); SHOW(cudaStreamQuery(apart)); cudaDeviceSynchronize();
        slow<<<1, 1>>>(d); SHOW(cudaStreamQuery(s)); SHOW(cudaStreamQuery(apart)); SHOW(cudaStreamQuery(0)); cudaDeviceSynchronize();
        slow<<<1, 1, 0, s>>>(d); SHOW(cudaLaunchHostFunc(s, say, (void *)"first")); SHOW(cudaStreamAddCallback(s, say_status, (void *)"second", 0)); SHOW(cudaStreamSynchronize(s));
        slow<<<1, 1, 0, s>>>(d); SHOW(cudaStreamDestroy(s)); SHOW(cudaDeviceSynchronize());
        break;
    case 2:
        WAITS(0, cudaMemcpy(e, h, 4, H2D)); WAITS(0, cudaMemcpy(e, pinned, 4, H2D)); WAITS(0, cudaMemcpy(e, e + 1, 4, D2D)); WAITS(0, cudaMemcpy(h, h + 1, 4, H2H)); WAITS(0, cudaMemcpy(h, e, 0, D2H));
        WAITS(0, cudaMemcpy(managed, e, 4, D2D)); WAITS(0, cudaMemcpy(e, managed, 4, cudaMemcpyDefault)); WAITS(0, cudaMemcpy(managed, h, 4, H2D));
        WAITS(0, cudaMemset(e, 0, 4)); WAITS(0, cudaMemset(pinned, 0, 4)); WAITS(0, cudaMemset(managed, 0, 4));
        WAITS(s, cudaMemcpyAsync(e, h, 4, H2D, s)); WAITS(s, cudaMemcpyAsync(h, e, 4, D2H, s)); WAITS(s, cudaMemcpyAsync(pinned, e, 4, D2H, s)); WAITS(s, cudaMemcpyAsync(pinned, pinned + 1, 4, H2H, s)); WAITS(s, cudaMemcpyAsync(pinned, h, 4, H2H, s));
        WAITS(s, cudaMemcpy(h, e, 4, D2H)); WAITS(apart, cudaMemcpy(h, e, 4, D2H));
        break;
    case 3:
        WAITS(s, cudaStreamSynchronize(0)); WAITS(apart, cudaStreamSynchronize(0)); WAITS(0, cudaStreamSynchronize(s)); WAITS(0, cudaStreamSynchronize(apart));
        WAITS(s, cudaEventRecord(b); cudaEventSynchronize(b)); WAITS(0, cudaEventRecord(b, s); cudaEventSynchronize(b)); WAITS(cudaStreamPerThread, cudaStreamSynchronize(0));
        WAITS(apart, cudaMalloc(&p, 64)); WAITS(apart, cudaFree(p)); WAITS(apart, cudaFree(NULL)); WAITS(apart, cudaMallocHost(&p, 64)); WAITS(apart, cudaFreeHost(p));
        WAITS(apart, cudaMallocManaged(&p, 64)); WAITS(apart, cudaFree(p)); WAITS(apart, cudaHostRegister(h, 64, 0)); WAITS(apart, cudaHostUnregister(h));
        WAITS(apart, cudaStreamCreate(&other)); WAITS(other, cudaStreamDestroy(other));
        break;
    }
    return 0;
}
