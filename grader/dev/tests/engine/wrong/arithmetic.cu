// Undefined integer arithmetic, and names that must not share bytes. Their correct lookalikes are in ../promises.cu.
#include "../scenario.h"
#include <limits.h>

__device__ int mean(int total, int count) {
    // error bad-arithmetic: Thread 5 divided an integer by zero
    return total / count;
}
__global__ void divide(int *out, size_t none, __int128 wide_none) {
    out[threadIdx.x] = mean(100, out[threadIdx.x]);
    // error bad-arithmetic: remainder of a division by zero
    out[threadIdx.x] = threadIdx.x % none;
    int zero = 0;
    // error bad-arithmetic: divided an integer by zero
    out[threadIdx.x] /= zero;
    // error bad-arithmetic: divided an integer by zero
    out[threadIdx.x] = 7 / wide_none;
}
SCENARIO(division_by_zero) { divide<<<1, 8>>>(counting(8, -5), 0, 0); }

__global__ void overflow(long long *out, int most, int least, long long big) {
    // warning bad-arithmetic: Thread 1 computed 2147483647 + 1, which overflows an int
    out[threadIdx.x] = most + (int)threadIdx.x;
    // warning bad-arithmetic: computed 0 - -2147483648
    out[threadIdx.x] = -least;
    // warning bad-arithmetic: computed -2147483648 / -1
    out[threadIdx.x] = least / (least + most);
    int side = 46341;
    // warning bad-arithmetic: computed 46341 * 46341
    out[threadIdx.x] = side * side;
    // warning bad-arithmetic: computed 65536 * 32768
    out[threadIdx.x] = (most / 32768 + 1) * 32768;
    // warning bad-arithmetic: overflows a signed integer of 64 bits
    out[threadIdx.x] = big * big;
    // warning bad-arithmetic: computed 2147483647 + 1
    most++;
    // warning bad-arithmetic: computed -2147483648 + -1
    out[threadIdx.x] = --least;
}
SCENARIO(signed_overflow) { overflow<<<1, 2>>>(zeros<long long>(2), INT_MAX, INT_MIN, 1ll << 32); }

__global__ void shift(unsigned long long *out, int by) {
    // warning bad-arithmetic: Thread 24 shifted a value of 32 bits by 32
    out[threadIdx.x] = 1 << (threadIdx.x + 8);
    // warning bad-arithmetic: Thread 0 shifted a value of 64 bits by 64
    out[threadIdx.x] >>= 64 - threadIdx.x;
    // warning bad-arithmetic: by -1, but the count must be from 0 to 31
    out[threadIdx.x] = by >> by;
}
SCENARIO(shift_past_the_width) { shift<<<1, 32>>>(zeros<unsigned long long>(32), -1); }

__global__ void divide_by_neighbour(int *out, const int *in) {
    // error out-of-bounds: room for only 8
    int divisor = in[threadIdx.x + 1];
    out[threadIdx.x] = 100 / divisor;
}
SCENARIO(an_overrun_explains_the_zero) { divide_by_neighbour<<<1, 8>>>(zeros(8), counting(8, 1)); }

__global__ void move_pairs(float4 *__restrict__ out, const int *other, const float4 *__restrict__ in) {
    float4 value = __ldg(in + threadIdx.x);
    __syncthreads();
    // warning aliased: Thread 0 wrote bytes through one __restrict__ parameter, and line 60 read the same bytes
    out[threadIdx.x] = value;
}
SCENARIO(restricted_arrays_that_overlap_by_one) {
    float4 *data = zeros<float4>(64);
    move_pairs<<<1, 32>>>(data + 31, NULL, data);
}

__global__ void count_in_place(const int *__restrict__ keys, int *__restrict__ counts) {
    // warning aliased: __restrict__ promises
    for (const int *key = keys; key < keys + 4; key++) atomicAdd(&counts[*key], 1);
}
SCENARIO(a_restricted_atomic_on_the_input) {
    int *data = zeros(4);
    count_in_place<<<1, 1>>>(data, data);
}

__device__ void add_to(int *__restrict__ sum, const int *__restrict__ term) {
    // warning aliased: through one __restrict__ parameter
    for (int i = 0; i < 2; i++) sum[i] += term[i];
}
__global__ void double_locals(int *out) {
    int pair[2] = {1, 2};
    add_to(pair, pair);
    out[threadIdx.x] = pair[0];
}
SCENARIO(a_device_function_called_in_place) { double_locals<<<1, 32>>>(zeros(32)); }

__device__ __noinline__ void set_weight(int t) {
    extern __shared__ float weights[];
    weights[t] = 0.5f;
}
__global__ void two_arrays(int *out) {
    extern __shared__ int keys[];
    set_weight(threadIdx.x);
    // warning aliased: All extern __shared__ arrays start at the same address
    keys[threadIdx.x] = 1;
}
SCENARIO(two_extern_shared_arrays) { two_arrays<<<2, 32, 256>>>(zeros(32)); }

__global__ void normalize(const float *in, float *out) {
    __shared__ float shares[32];
    // warning not-finite: Thread 0 divided 0 by 0 and got NaN
    shares[threadIdx.x] = in[threadIdx.x] / in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = 2 * __shfl_xor_sync(FULL, shares[31 - threadIdx.x], 1);
}

SCENARIO(nan_is_named_where_it_was_born) { normalize<<<1, 32>>>(counting<float>(32), unwritten<float>(32)); }

__device__ __noinline__ double surprise(double chance) {
    // warning not-finite: computed log(0) and got infinity
    return -log(chance);
}

__global__ void add_surprise(const double *chances, double *total) { atomicAdd(total, surprise(chances[threadIdx.x])); }

SCENARIO(infinity_reaches_an_atomic) { add_surprise<<<1, 4>>>(counting<double>(4), zeros<double>(1)); }

__global__ void square_often(float *value) {
    // warning not-finite: too large for `float`
    for (int i = 0; i < 8; i++) *value *= *value;
}

SCENARIO(product_overflows) { square_often<<<1, 1>>>(counting<float>(1, 3)); }

__device__ float invert(float x) {
    // warning not-finite: divided 1 by 0
    return 1 / x;
}

__device__ float (*chosen_function)(float) = invert;
__global__ void apply_chosen(float *value) { *value = chosen_function(*value); }

SCENARIO(infinity_is_born_in_a_call_by_pointer) { apply_chosen<<<1, 1>>>(zeros<float>(1)); }
