// Runs the generated functions on rows of operands. Built by the host compiler, it writes the operands and its results
// to the file that is named. Built as CUDA, it reads that file and prints each function whose results differ.
#include "support.h"
#include <stdio.h>

#define FUNCTION(number) __device__ __attribute__((noinline)) u128 function_##number(const Inputs &in)
#include "functions.h"

enum { ROWS = 256 };

static Inputs inputs[ROWS];
static u128 expected[ROWS][FUNCTIONS];

__device__ void run_row(u128 *results, const Inputs &in) {
#define CALL(number) results[number] = function_##number(in);
    EACH_FUNCTION
}

#ifdef __CUDACC__
__global__ void run_rows(u128 *results, const Inputs *in) {
    run_row(results + threadIdx.x * FUNCTIONS, in[threadIdx.x]);
}

static u128 results[ROWS][FUNCTIONS];

static bool agrees(int function) {
    for (int row = 0; row < ROWS; row++) {
        u128 got = results[row][function], wanted = expected[row][function];
        if (got == wanted) continue;
        printf("FUNCTION(%d) gives %llx:%016llx and not %llx:%016llx in row %d, where s = %u and t = %u\n", function,
               (u64)(got >> 64), (u64)got, (u64)(wanted >> 64), (u64)wanted, row, inputs[row].s, inputs[row].t);
        return false;
    }
    return true;
}

int main(int, char **argv) {
    FILE *file = fopen(argv[1], "rb");
    if (!file || !fread(inputs, sizeof inputs, 1, file) || !fread(expected, sizeof expected, 1, file)) return 2;
    fclose(file);
    Inputs *device_inputs;
    u128 *device_results;
    cudaMalloc(&device_inputs, sizeof inputs);
    cudaMalloc(&device_results, sizeof results);
    cudaMemcpy(device_inputs, inputs, sizeof inputs, cudaMemcpyHostToDevice);
    run_rows<<<1, ROWS>>>(device_results, device_inputs);
    if (cudaMemcpy(results, device_results, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess) return 2;
    cudaFree(device_inputs);
    cudaFree(device_results);
    int agreeing = 0;
    for (int function = 0; function < FUNCTIONS; function++) agreeing += agrees(function);
    printf("%d of %d functions agree\n", agreeing, FUNCTIONS);
    return agreeing != FUNCTIONS;
}
#else
static u32 below(u32 limit) { return (u32)lrand48() % limit; }

static u128 random_bits(void) {
    u128 all = 0;
    for (int i = 0; i < 4; i++) all = all << 32 | (u32)mrand48();
    return all;
}

// Mostly the values at which arithmetic goes wrong.
template <class T> static T draw(void) {
    typedef typename Forms<T>::U U;
    const int width = 8 * sizeof(T);
    if constexpr (is_real<T>) {
        const T special[] = {
            0, 1, 0.5, nextafter((T)0.5, (T)0), INFINITY, NAN, from_bits<T>(1), nextafter((T)INFINITY, (T)0)};
        T sign = below(2) ? 1 : -1;
        switch (below(6)) {
        case 0: return sign * special[below(sizeof special / sizeof *special)];
        case 1: return sign * below(40) / 2;
        case 2: return sign * from_bits<T>(bits(ldexp((T)1, below(130))) + below(3) - 1);
        case 3: return from_bits<T>(random_bits());
        default: return sign * ldexp((T)drand48(), below(40));
        }
    } else {
        switch (below(6)) {
        case 0: return (int)below(7) - 3;
        case 1: return (int)below(400) - 140;
        case 2: return ((U)1 << (below(2) ? width - 1 : below(width))) + below(3) - 1;
        case 3: return (T)random_bits() >> below(width);
        default: return random_bits();
        }
    }
}

template <class T> static void fill(Operands<T> &operands) {
    for (int i = 0; i < 4; i++) operands.values[i] = i && !below(8) ? operands.values[below(i)] : draw<T>();
}

int main(int, char **argv) {
    srand48(atol(argv[2]));
    for (int row = 0; row < ROWS; row++) {
        inputs[row].s = row;
        inputs[row].t = below(256);
#define FILL(T, ...) fill<T>(inputs[row]);
        EACH_TYPE(FILL)
        run_row(expected[row], inputs[row]);
    }
    FILE *file = fopen(argv[1], "wb");
    return !file || !fwrite(inputs, sizeof inputs, 1, file) || !fwrite(expected, sizeof expected, 1, file) ||
           fclose(file);
}
#endif
