// kind: misaligned
// The fields of a float4 are read through a pointer that is one float past alignment.
#include "../kit.h"
#ifdef FIXED
#define START 4
#else
#define START 1
#endif

__global__ void add_four(const float *v, float *sum) {
    const float4 *four = (const float4 *)(v + START);
    *sum = four->x + four->y + four->z + four->w; // <- here
}

int main() {
    Array<float> v(8, [](int) { return 1.0f; }), sum(1);
    add_four<<<1, 1>>>(v, sum);
    puts(*sum.fetch() == 4 ? "ok" : "wrong");
}
