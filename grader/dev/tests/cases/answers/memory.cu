// What the runtime answers about memory. The argument chooses a scenario.
#include "show.h"
__device__ int table[16];
__constant__ float weights[4];
__global__ void add_one(int *p) { p[threadIdx.x]++; }
static int h[1024], g[1024];
static void describe(const char *name, const void *p) {
    cudaPointerAttributes a;
    cudaError_t error = cudaPointerGetAttributes(&a, p);
    printf("%s: %s, type %d, device %d, on device %d, on host %d\n", name, cudaGetErrorName(error), a.type, a.device, a.devicePointer != NULL, a.hostPointer != NULL);
}
int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    int *d, *e, *pinned, *managed; void *p = h; size_t pitch = 7, size; unsigned flags = 99;
    cudaMalloc(&d, 4096); cudaMalloc(&e, 4096); cudaMallocHost(&pinned, 4096); cudaMallocManaged(&managed, 4096);
    cudaMemset(d, 0, 4096); cudaMemset(e, 0, 4096); memset(pinned, 0, 4096); memset(managed, 0, 4096);
    switch (atoi(argv[1])) {
    case 0: {
        const char *names[] = {"pageable", "pinned", "managed", "device"};
        int *arrays[] = {h, pinned, managed, d};
        for (int to = 0; to < 4; to++)
            for (int from = 0; from < 4; from++) {
                printf("to %s from %s:", names[to], names[from]);
                for (int kind = 1; kind < 5; kind++) printf(" %d", cudaMemcpy(arrays[to], arrays[from] + 64, 16, (cudaMemcpyKind)kind));
                for (int kind = 1; kind < 5; kind++) printf(" %d", cudaMemcpyAsync(arrays[to], arrays[from] + 64, 16, (cudaMemcpyKind)kind));
                for (int kind = 1; kind < 5; kind++) printf(" %d", cudaMemcpy2D(arrays[to], 32, arrays[from] + 64, 32, 16, 2, (cudaMemcpyKind)kind));
                printf("\n");
            }
        break;
    }
    case 1:
        SHOW(cudaMemcpy(h, g, 4, H2H)); SHOW(cudaMemcpy(d, h, 4, H2H)); SHOW(cudaMemcpy(h, d, 4, H2H)); SHOW(cudaMemcpy(d, e, 4, H2H));
        SHOW(cudaMemcpy(NULL, NULL, 0, H2D)); SHOW(cudaMemcpy(d, h, 0, (cudaMemcpyKind)9)); SHOW(cudaMemcpy(h, d, 0, H2D));
        SHOW(cudaMemcpy(d, NULL, 4, H2D)); SHOW(cudaMemcpy(NULL, d, 4, D2H)); SHOW(cudaMemcpy(h, NULL, 4, D2H));
        SHOW(cudaMemcpy(h, d + 1, 4096, D2H)); SHOW(cudaMemcpy(d, e, 4097, D2D)); SHOW(cudaMemcpy(d, d + 1, 64, D2D)); SHOW(cudaMemcpy(d, d, 64, D2D));
        SHOW(cudaMemcpy(d, pinned + 1, 4096, H2D)); SHOW(cudaMemcpy(pinned + 1, d, 4096, D2H)); SHOW(cudaMemcpy(managed + 1, d, 4096, D2D));
        SHOW(cudaMemcpy(d, managed + 1, 4096, H2D)); SHOW(cudaMemcpy(d, h, (size_t)-4, H2D));
        SHOW(cudaMemset(NULL, 0, 0)); SHOW(cudaMemset(NULL, 0, 4)); SHOW(cudaMemset(pinned, 1, 4096)); VALUE(pinned[9]); SHOW(cudaMemset(pinned, 0, 4097));
        SHOW(cudaMemset(managed, 0x1ff, 4096)); SHOW(cudaDeviceSynchronize()); VALUE(managed[3]); SHOW(cudaMemsetAsync(h, 0, 4)); SHOW(cudaMemset((char *)d + 1, 0, 3));
        SHOW(cudaMemcpyPeer(d, 0, e, 0, 16)); SHOW(cudaMemcpyPeer(d, 0, e, 40, 16)); SHOW(cudaMemcpyPeer(d, 0, h, 0, 16));
        SHOW(cudaFree(e)); SHOW(cudaMemcpy(e, h, 4, H2D)); SHOW(cudaMemcpy(h, e, 4, D2H)); SHOW(cudaMemset(e, 0, 4));
        break;
    case 2:
        SHOW(cudaMemcpy2D(d, 16, h, 8, 16, 2, H2D)); SHOW(cudaMemcpy2D(d, 8, h, 16, 16, 1, H2D)); SHOW(cudaMemcpy2D(d, 0, h, 0, 16, 1, H2D)); SHOW(cudaMemcpy2D(d, 0, h, 0, 0, 4, H2D));
        SHOW(cudaMemcpy2D(d, 8, h, 8, 16, 0, H2D)); SHOW(cudaMemcpy2D(d, 1024, h, 16, 16, 4, H2D)); SHOW(cudaMemcpy2D(d, 1024, h, 16, 16, 5, H2D));
        SHOW(cudaMemcpy2D(d, 4080, h, 16, 16, 2, H2D)); SHOW(cudaMemcpy2D(d, 4081, h, 16, 16, 2, H2D)); SHOW(cudaMemcpy2D(d, 17, h, 19, 3, 5, H2D)); SHOW(cudaMemcpy2D(h, 16, d, 1024, 16, 5, D2H));
        SHOW(cudaMemcpy2D(d, 16, h, 16, 16, 2, (cudaMemcpyKind)9)); SHOW(cudaMemcpy2D(NULL, 16, h, 16, 16, 2, H2D));
        SHOW(cudaMemset2D(d, 8, 0, 16, 2)); SHOW(cudaMemset2D(d, 8, 0, 16, 1)); SHOW(cudaMemset2D(d, 1024, 0, 16, 5)); SHOW(cudaMemset2D(d, 17, 0, 3, 5)); SHOW(cudaMemset2D(h, 16, 0, 16, 2)); SHOW(cudaMemset2D(d, 16, 0, 0, 2));
        {
            cudaPitchedPtr box; cudaMemcpy3DParms copy = {0};
            SHOW(cudaMalloc3D(&box, make_cudaExtent(20, 3, 4))); VALUE(box.pitch); VALUE(box.xsize); VALUE(box.ysize);
            SHOW(cudaMemset3D(box, 1, make_cudaExtent(20, 3, 4))); SHOW(cudaMemset3D(box, 1, make_cudaExtent(20, 3, 5))); SHOW(cudaMemset3D(box, 1, make_cudaExtent(20, 4, 2))); SHOW(cudaMemset3D(box, 1, make_cudaExtent(600, 2, 2)));
            SHOW(cudaMemcpy3D(&copy)); SHOW(cudaMemcpy3D(NULL));
            copy.srcPtr = box; copy.dstPtr = make_cudaPitchedPtr(h, 20, 20, 3); copy.extent = make_cudaExtent(20, 3, 4); copy.kind = D2H;
            SHOW(cudaMemcpy3D(&copy)); VALUE(h[59]); VALUE(h[60]);
            copy.extent.depth = 5; SHOW(cudaMemcpy3D(&copy));
            copy.extent = make_cudaExtent(24, 3, 4); SHOW(cudaMemcpy3D(&copy));
            copy.extent = make_cudaExtent(20, 4, 2); SHOW(cudaMemcpy3D(&copy));
        }
        break;
    case 3:
        SHOW(cudaMalloc((void **)NULL, 4)); SHOW(cudaMalloc(&p, (size_t)-4)); VALUE(p == NULL); p = h; SHOW(cudaMalloc(&p, (size_t)1 << 40)); VALUE(p == NULL);
        p = h; SHOW(cudaMallocHost(&p, 0)); VALUE(p == NULL); p = h; SHOW(cudaMallocManaged(&p, 0)); VALUE(p == NULL); SHOW(cudaMallocManaged(&p, 4, 0)); SHOW(cudaMallocManaged(&p, 4, 4));
        SHOW(cudaHostAlloc(&p, 4, 64)); SHOW(cudaMallocHost((void **)NULL, 4)); SHOW(cudaMallocHost(&p, (size_t)-4));
        p = h; SHOW(cudaMallocPitch(&p, &pitch, 0, 4)); VALUE(p == NULL); VALUE(pitch); pitch = 7; SHOW(cudaMallocPitch(&p, &pitch, 4, 0)); VALUE(pitch);
        SHOW(cudaMallocPitch(&p, NULL, 4, 4)); SHOW(cudaMallocPitch(&p, &pitch, 1 << 20, 1 << 30)); SHOW(cudaMallocPitch(&p, &pitch, 513, 1)); VALUE(pitch);
        SHOW(cudaMemGetInfo(NULL, &size)); SHOW(cudaMemGetInfo(&size, NULL)); VALUE((size_t)d % 256); VALUE((size_t)pinned % 256); VALUE((size_t)managed % 256);
        SHOW(cudaFree(pinned)); SHOW(cudaFreeHost(d)); SHOW(cudaFreeHost(h)); SHOW(cudaFreeHost(NULL)); SHOW(cudaFreeHost(managed)); SHOW(cudaFree(managed + 1));
        SHOW(cudaFree(managed)); SHOW(cudaFree(managed)); SHOW(cudaFreeHost(pinned + 1)); SHOW(cudaFreeHost(pinned)); SHOW(cudaFreeHost(pinned));
        SHOW(cudaMallocAsync(&p, 64, 0)); SHOW(cudaFreeAsync(p, 0)); SHOW(cudaMallocAsync(&p, 64, 0)); SHOW(cudaFree(p)); SHOW(cudaFreeAsync(e, 0)); SHOW(cudaFreeAsync(NULL, 0)); SHOW(cudaFreeAsync(h, 0));
        break;
    case 4:
        SHOW(cudaMemcpyToSymbol(table, h, 64)); SHOW(cudaMemcpyToSymbol(table, h, 65)); SHOW(cudaMemcpyToSymbol(table, h, 4, 60)); SHOW(cudaMemcpyToSymbol(table, h, 4, 61)); SHOW(cudaMemcpyToSymbol(table, h, 0, 100));
        SHOW(cudaMemcpyToSymbol(table, h, 4, 0, D2H)); SHOW(cudaMemcpyToSymbol(table, h, 4, 0, H2H)); SHOW(cudaMemcpyToSymbol(table, d, 4, 0, D2D)); SHOW(cudaMemcpyToSymbol(table, h, 4, 0, D2D)); SHOW(cudaMemcpyToSymbol(table, d, 4));
        SHOW(cudaMemcpyToSymbol(table, h, 4, H2D)); SHOW(cudaMemcpyToSymbol(table, h, 64, H2D)); SHOW(cudaMemcpyToSymbol(table, NULL, 4)); SHOW(cudaMemcpyToSymbol(d, h, 4)); SHOW(cudaMemcpyToSymbol(d, h, 0)); SHOW(cudaMemcpyToSymbol("table", h, 4)); SHOW(cudaMemcpyToSymbol(&table, h, 4));
        SHOW(cudaMemcpyFromSymbol(h, weights, 16)); SHOW(cudaMemcpyFromSymbol(h, weights, 20)); SHOW(cudaMemcpyFromSymbol(h, weights, 4, 0, H2D)); SHOW(cudaMemcpyFromSymbol(h, g, 4));
        SHOW(cudaMemcpy(table, h, 4, H2D)); SHOW(cudaMemcpy(h, table, 4, D2H)); SHOW(cudaMemset(table, 0, 4));
        SHOW(cudaGetSymbolSize(&size, weights)); VALUE(size); SHOW(cudaGetSymbolSize(&size, h)); SHOW(cudaGetSymbolAddress(&p, h)); SHOW(cudaGetSymbolAddress(&p, table)); describe("variable", p);
        SHOW(cudaMemset(p, 0, 64)); SHOW(cudaMemset(p, 0, 68)); SHOW(cudaFree(p));
        break;
    case 5:
        describe("device", d + 3); describe("pinned", pinned); describe("managed", managed); describe("pageable", h); describe("null", NULL);
        SHOW(cudaHostGetDevicePointer(&p, pinned + 1, 0)); VALUE(p == pinned + 1); SHOW(cudaHostGetDevicePointer(&p, h, 0)); SHOW(cudaHostGetDevicePointer(&p, d, 0)); SHOW(cudaHostGetDevicePointer(&p, managed, 0)); SHOW(cudaHostGetDevicePointer(&p, pinned, 1));
        SHOW(cudaHostGetFlags(&flags, pinned)); VALUE(flags); SHOW(cudaHostGetFlags(&flags, h));
        SHOW(cudaHostUnregister(h)); SHOW(cudaHostUnregister(NULL)); SHOW(cudaHostUnregister(pinned)); SHOW(cudaHostRegister(NULL, 4, 0)); SHOW(cudaHostRegister(h, 0, 0)); SHOW(cudaHostRegister(h, 64, 256)); SHOW(cudaHostRegister(pinned, 64, 0)); SHOW(cudaHostRegister(d, 64, 0));
        SHOW(cudaHostRegister(h, sizeof h, 0)); SHOW(cudaHostRegister(h, sizeof h, 0)); SHOW(cudaHostRegister(h + 4, 16, 0)); describe("registered", h);
        SHOW(cudaHostGetDevicePointer(&p, h, 0)); LAUNCH(add_one<<<1, 8>>>((int *)p)); SHOW(cudaDeviceSynchronize()); VALUE(h[7]); VALUE(h[8]);
        SHOW(cudaMemset(h, 1, 4)); VALUE(h[0]); SHOW(cudaMemcpy(d, h + 1, sizeof h, H2D)); SHOW(cudaHostUnregister(h + 1)); SHOW(cudaFree(h)); SHOW(cudaFreeHost(h)); SHOW(cudaHostUnregister(h)); SHOW(cudaHostUnregister(h));
        break;
    case 6: {
        cudaMemLocation card = {cudaMemLocationTypeDevice, 0}, host = {cudaMemLocationTypeHost, 0}, absent = {cudaMemLocationTypeDevice, 40};
        SHOW(cudaMemPrefetchAsync(managed, 4096, card, 0)); SHOW(cudaMemPrefetchAsync(managed, 4096, host, 0)); SHOW(cudaMemPrefetchAsync(managed, 0, card, 0)); SHOW(cudaMemPrefetchAsync(managed, 4097, card, 0));
        SHOW(cudaMemPrefetchAsync(managed, 4096, absent, 0)); SHOW(cudaMemPrefetchAsync(d, 4096, card, 0)); SHOW(cudaMemPrefetchAsync(pinned, 4096, card, 0)); SHOW(cudaMemPrefetchAsync(NULL, 4, card, 0));
        SHOW(cudaMemAdvise(managed, 4096, cudaMemAdviseSetReadMostly, card)); SHOW(cudaMemAdvise(d, 4096, cudaMemAdviseSetReadMostly, card)); SHOW(cudaMemAdvise(managed, 4096, cudaMemAdviseSetPreferredLocation, absent));
        SHOW(cudaStreamAttachMemAsync(0, managed, 0, cudaMemAttachGlobal)); SHOW(cudaStreamAttachMemAsync(0, d, 0, cudaMemAttachGlobal)); SHOW(cudaDeviceSynchronize());
        break;
    }
    }
    return 0;
}
