// Structs by value and returned, unions, bit fields, packed and padded records, local arrays and an explicit stack.
#include "../kit.h"
#include <string.h>
struct Padded { char tag; double weight; short id; };
struct Flags { unsigned low : 3; int middle : 7; bool on : 1; };
struct __attribute__((packed)) Packed { char c; int i; };
struct Poly { int degree; int coefficient[9]; };
struct __align__(16) Particle { float3 at; int kind; double2 speed; };
union Word { float real; unsigned bits; unsigned char bytes[4]; };
__device__ __noinline__ Poly derive(Poly p) {
    Poly d = {p.degree - 1};
    for (int i = 1; i <= p.degree; i++) d.coefficient[i - 1] = i * p.coefficient[i];
    return d;
}
__device__ __noinline__ Padded heavier(Padded a, Padded b) { return a.weight > b.weight ? a : b; }
__device__ void quicksort(int *v, int low, int high) {
    if (low >= high) return;
    int pivot = v[high], i = low;
    for (int j = low; j <= high; j++)
        if (v[j] <= pivot) { int kept = v[i]; v[i++] = v[j]; v[j] = kept; }
    quicksort(v, low, i - 2);
    quicksort(v, i, high);
}
__device__ int queens(int n, int first) {
    int column[8], row = 1, found = 0;
    column[0] = first, column[1] = -1;
    while (row > 0) {
        if (++column[row] == n) { row--; continue; }
        bool safe = true;
        for (int r = 0; r < row && safe; r++) safe = column[r] != column[row] && abs(column[r] - column[row]) != row - r;
        if (safe && row == n - 1) found++;
        else if (safe) column[++row] = -1;
    }
    return found;
}
__global__ void work(Poly p, Padded *records, const Packed *packed, Particle *particles, int *out, bool flag, char letter) {
    __shared__ Padded shared[32];
    int t = threadIdx.x, row = 0;
#define PUT(value) out[row++ * 32 + t] = (value)
    p.coefficient[t % 9] += t;
    PUT(derive(derive(p)).coefficient[t % 7]);
    Padded mine;
    mine.tag = letter + t, mine.weight = mix(t) % 50, mine.id = -t;
    shared[t] = mine;
    __syncwarp();
    records[t] = heavier(mine, shared[31 - t]);
    PUT(records[t].tag + records[t].id);
    Flags f;
    f.low = t, f.middle = t * 5, f.on = flag;
    PUT(f.low + 10 * f.middle + 10000 * f.on);
    Word w;
    w.real = t * 0.3f;
    PUT(w.bytes[t % 4] + (w.bits >> 23));
    PUT(packed[t].i + packed[t].c);
    int v[10], grid[3][4] = {{1, 2}, {3}}, zeros[40] = {};
    for (int i = 0; i < 10; i++) v[i] = mix(t * 10 + i) % 100;
    quicksort(v, 0, 9);
    zeros[t]++;
    PUT(v[t % 10] + grid[t % 3][t % 4] + zeros[5]);
    PUT(queens(6, t % 6));
    char text[12] = "warp", copy[12];
    text[4] = '0' + t % 10;
    memcpy(copy, text, t % 6 + 1);
    memset(text, 1, t % 5);
    PUT(copy[t % 6] + text[2]);
    Particle q = particles[t];
    q.at.y += q.speed.x, q.kind = t;
    particles[t] = q;
    float2 partly;
    partly.x = t;
    float2 moved = partly;
    PUT(moved.x);
}
int main() {
    Poly p = {8, {1, 2, 3, 4, 5, 6, 7, 8, 9}};
    Padded *records, back[32];
    CHECK(cudaMalloc(&records, sizeof back));
    Array<Packed> packed(32, [](int i) { return Packed{(char)i, (int)mix(i) / 2}; });
    Array<Particle> particles(32, [](int i) { return Particle{{1, 2, 3}, 0, {i * 0.5, 1}}; });
    Array<int> out(9 * 32);
    CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 8192));
    work<<<1, 32>>>(p, records, packed, particles, out, true, 'A');
    out.show("row", 9);
    particles.show("particles");
    CHECK(cudaMemcpy(back, records, sizeof back, cudaMemcpyDeviceToHost));
    printf("%c %g %d\n", back[7].tag, back[7].weight, back[7].id);
    CHECK(cudaFree(records));
}
