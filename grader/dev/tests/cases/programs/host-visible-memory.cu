// Managed, mapped and registered memory, __managed__ variables, symbols, callbacks, and events between streams.
#include "../kit.h"
#include <string.h>
__managed__ int counter = 5;
__device__ __managed__ float weights[4];
__device__ int table[8] = {1, 2, 3};
__device__ int *pointer = table;
__constant__ struct Settings { char tag; double gain; short steps[3]; } settings = {'a', 1.5, {1, 2, 3}};
struct List { int length; int *items; char name[6]; };
__global__ void bump(List *list) {
    int t = threadIdx.x;
    if (t < list->length) list->items[t] = list->items[t] * settings.gain + settings.steps[t % 3] + pointer[2];
    if (t < 4) weights[t] *= 2;
    if (t == 0) list->name[0] = settings.tag;
    atomicAdd(&counter, 1);
}
__global__ void add(int *v, int n, int amount) { for (int i = threadIdx.x; i < n; i += blockDim.x) v[i] += amount; }
void CUDART_CB note(void *data) { int *v = (int *)data; v[1] = v[0] * 10; }
int main() {
    List *list;
    CHECK(cudaMallocManaged(&list, sizeof *list));
    CHECK(cudaMallocManaged(&list->items, 10 * sizeof(int)));
    list->length = 10;
    strcpy(list->name, "xlist");
    for (int i = 0; i < 10; i++) list->items[i] = i, weights[i % 4] = i;
    bump<<<1, 32>>>(list);
    CHECK(cudaDeviceSynchronize());
    printf("%s %d %d %g\n", list->name, list->items[9], counter, weights[3]);
    int *address, two[2] = {70, 80}, back[8];
    size_t size;
    CHECK(cudaMemcpyToSymbol(table, two, sizeof two, 5 * sizeof(int)));
    CHECK(cudaGetSymbolAddress((void **)&address, table));
    CHECK(cudaGetSymbolSize(&size, table));
    add<<<1, 4>>>(address, 8, 1);
    CHECK(cudaMemcpyFromSymbol(back, table, size));
    for (int x : back) printf("%d ", x);
    int *mapped, *alias, *pinned, *d, *registered = (int *)aligned_alloc(4096, 4096);
    CHECK(cudaHostAlloc(&mapped, 64 * sizeof(int), cudaHostAllocMapped));
    CHECK(cudaHostGetDevicePointer(&alias, mapped, 0));
    CHECK(cudaMallocHost(&pinned, 64 * sizeof(int)));
    CHECK(cudaHostRegister(registered, 4096, cudaHostRegisterDefault));
    for (int i = 0; i < 64; i++) mapped[i] = pinned[i] = i;
    cudaStream_t a, b;
    cudaEvent_t ready;
    CHECK(cudaStreamCreateWithFlags(&a, cudaStreamNonBlocking));
    CHECK(cudaStreamCreate(&b));
    CHECK(cudaEventCreateWithFlags(&ready, cudaEventDisableTiming));
    CHECK(cudaMallocAsync(&d, 64 * sizeof(int), a));
    CHECK(cudaMemcpyAsync(d, pinned, 64 * sizeof(int), cudaMemcpyDefault, a));
    CHECK(cudaMemsetAsync(d + 60, 1, 8, a));
    add<<<1, 32, 0, a>>>(d, 64, 3);
    add<<<1, 32, 0, b>>>(alias, 64, 100);
    CHECK(cudaEventRecord(ready, a));
    CHECK(cudaStreamWaitEvent(b, ready));
    CHECK(cudaMemcpy2DAsync(registered, 16, d, 32, 16, 8, cudaMemcpyDeviceToHost, b));
    CHECK(cudaLaunchHostFunc(b, note, registered));
    CHECK(cudaMemcpyAsync(pinned, d, 64 * sizeof(int), cudaMemcpyDeviceToHost, b));
    CHECK(cudaFreeAsync(d, b));
    while (cudaStreamQuery(b) == cudaErrorNotReady) {}
    printf("\n%d %d %d %x\n", mapped[63], registered[1], registered[31], pinned[60]);
    void *kinds[] = {list, mapped, address, back, registered};
    for (void *p : kinds) {
        cudaPointerAttributes attributes;
        CHECK(cudaPointerGetAttributes(&attributes, p));
        printf("%d ", attributes.type);
    }
    puts(cudaGetErrorName(cudaGetLastError()));
    cudaHostUnregister(registered), cudaFreeHost(mapped), cudaFreeHost(pinned), cudaFree(list->items), cudaFree(list);
    cudaStreamDestroy(a), cudaStreamDestroy(b), cudaEventDestroy(ready);
}
