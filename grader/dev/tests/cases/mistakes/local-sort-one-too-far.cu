// kind: out-of-bounds
// A bubble sort's last comparison swaps with the element after a local array.
#include "../kit.h"
#ifdef FIXED
#define PAIRS 3
#else
#define PAIRS 4
#endif

__device__ void order(int &a, int &b) {
    int least = min(a, b);
    b = max(a, b);
    a = least;
}

__global__ void sort_four(int *out) {
    int v[4] = {4, 3, 2, 1};
    for (int pass = 0; pass < 3; pass++)
        for (int i = 0; i < PAIRS; i++) order(v[i], v[i + 1]); // <- here
    *out = v[0];
}

int main() {
    Array<int> out(1);
    sort_four<<<1, 1>>>(out);
    puts(*out.fetch() == 1 ? "ok" : "wrong");
}
