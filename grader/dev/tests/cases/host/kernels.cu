// Kernels whose results are never read, that need too much stack or too many registers, or that never end.
#include "scenario.h"

__device__ int last_value;
__global__ void twice(int *values) { values[threadIdx.x] *= 2; }
__global__ void keep(const int *values) { last_value = values[0]; }
__global__ void show(const int *values, int *spare) { printf("%d\n", *spare = values[0]); }
__global__ void insist(const int *values) { assert(values[0] == 1); }
__global__ void split(int *wanted, int *unwanted, const int *from) { *wanted = *unwanted = *from; }

// The scenarios' own arrays are read at the end, so these use others.
struct Scratch {
    int *values;
    Scratch() { cudaMalloc(&values, BYTES), cudaMemset(values, 0, BYTES); }
    ~Scratch() { cudaFree(values); }
    operator int *() const { return values; }
};

SCENARIO(updated_in_place_and_never_fetched) {
    Scratch values;
    for (int round = 0; round < 3; round++) twice<<<1, N>>>(values); // <- unread-result: `twice`
    if (fixed) cudaMemcpy(host, values, BYTES, D2H);
}

SCENARIO(fetches_the_stage_before_the_last) {
    Scratch middle, result, moved;
    fill<<<1, N>>>(middle, 1);
    add_one<<<1, N>>>(result, middle); // <- unread-result: never reached the host
    cudaMemcpy(moved, fixed ? result : middle, BYTES, D2D);
    cudaMemcpy(host, moved, BYTES, D2H);
}

SCENARIO(fetched_before_the_launch) {
    cudaMemcpyFromSymbol(host, last_value, sizeof(int));
    keep<<<1, 1>>>(a); // <- unread-result: cudaMemcpyFromSymbol
    if (fixed) cudaMemcpyFromSymbol(host, last_value, sizeof(int));
    cudaDeviceReset();
    exit(0);
}

SCENARIO(results_that_need_no_copy) {
    Scratch warm, values, spare, timed;
    float milliseconds;
    fill<<<1, N>>>(warm, 0);
    add_one<<<1, N>>>(values, a);
    insist<<<1, 1>>>(values);
    show<<<1, 1>>>(values, spare);
    split<<<1, 1>>>(managed, spare, values);
    cudaEventRecord(event);
    for (int round = 0; round < 3; round++) twice<<<1, N>>>(timed);
    cudaEventRecord(later);
    cudaEventSynchronize(later);
    cudaEventElapsedTime(&milliseconds, event, later);
    add_one<<<1, N>>>(spare, a);
}

__global__ void clear(int *values, unsigned count) {
    if (threadIdx.x < count) values[threadIdx.x] = 0;
}

SCENARIO(scratch_for_a_pass_with_nothing_to_do) {
    Scratch totals;
    add_one<<<1, N>>>(totals, a);
    clear<<<1, N>>>(totals, 0);
}

SCENARIO(busy_work_timed_by_the_host) {
    Scratch spare;
    for (int round = 0; round < 3; round++) fill<<<1, N>>>(spare, round);
    cudaDeviceSynchronize();
    cudaDeviceReset();
    exit(0);
}

__device__ int is_odd(int n);
__device__ __noinline__ int is_even(int n) { return n ? is_odd(n - 1) * n % 7 : 1; }
__device__ __noinline__ int is_odd(int n) { return n ? is_even(n - 1) * n % 5 : 0; } // <- stack-overflow: thread has 2048
__global__ void alternate(int *out, int n) { *out = is_odd(n); }

SCENARIO(mutual_recursion_past_the_limit) {
    cudaDeviceSetLimit(cudaLimitStackSize, fixed ? 16384 : 2048);
    alternate<<<1, 1>>>(a, 599);
}

__device__ int search(int level) {
    int board[100];
    for (int i = 0; i < 100; i++) board[i] = i * level;
    return level ? board[search(level - 1) % 100] : 1; // <- stack-overflow: a thread has 1024
}
__global__ void solve(int *out, int levels) { *out = search(levels); }

SCENARIO(shallow_recursion_with_large_frames) {
    solve<<<1, 1>>>(a, fixed ? 1 : 4);
}

__device__ long long triangle(int n) { return n ? n + triangle(n - 1) : 0; }
__device__ int count_down(int n, int sum) { return n ? count_down(n - 1, sum * 3 % 1000 + n) : sum; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void use_little_stack(int *out, int n) {
    int table[4000];
    for (int i = 0; i < 4000; i++) table[i] = i;
    *out = table[n] + triangle(n) + count_down(n, 0) + fibonacci(12);
}

SCENARIO(recursions_that_become_loops_and_a_large_array) {
    use_little_stack<<<1, 1>>>(a, 500);
}

template <int COUNT> __device__ void mix(int *out, int rounds) {
    double cells[COUNT];
#pragma unroll
    for (int k = 0; k < COUNT; k++) cells[k] = threadIdx.x + k;
    for (int round = 0; round < rounds; round++)
#pragma unroll
        for (int k = 0; k < COUNT; k++) cells[k] += cells[(k + 1) % COUNT];
    if (cells[0] < 0) *out = 1;
}
__global__ void mix_many(int *out, int rounds) { mix<80>(out, rounds); }
__global__ void __launch_bounds__(512) mix_within_bounds(int *out, int rounds) { mix<80>(out, rounds); }
__global__ void look_up(int *out, int index) {
    int table[200];
    for (int i = 0; i < 200; i++) table[i] = i;
    if (table[index] < 0) *out = 1;
}

SCENARIO(block_too_large_for_its_registers) {
    mix_many<<<1, dim3(32, fixed ? 8 : 16)>>>(a, 1); // <- bad-launch: at most 256 threads
    mix_within_bounds<<<1, 512>>>(a, 1);
    look_up<<<1, 1024>>>(a, 3);
}

__global__ void add_without_stepping(int *values, int step) {
    int tries = 0;
    for (int i = 0; i < N; i += step) { // <- endless-loop: never leaves this loop
        for (int k = 0; k < 3; k++) values[N - 1 - threadIdx.x] += ++tries;
        __syncthreads();
    }
}

SCENARIO(endless_though_its_sums_change) {
    add_without_stepping<<<1, N>>>(a, fixed);
}

__global__ void follow_links(int *next) {
    for (int node = 0; node >= 0;) node = next[node]; // <- endless-loop: Thread 0
}

SCENARIO(list_that_is_a_ring) {
    for (int i = 0; i < N; i++) managed[i] = i + 1 < N ? i + 1 : -fixed;
    follow_links<<<1, 1>>>(managed);
}

// No register shows that the first two loops are getting anywhere.
__device__ __noinline__ bool count_to(int *counter, int end) { return ++*counter < end; }
__device__ __noinline__ bool is_early(long long end) { return clock64() < end; }
__global__ void take_long(int *counter) {
    while (count_to(counter, 200000)) continue;
    for (long long end = clock64() + 64LL * 3000000; is_early(end);) continue;
    unsigned mixed = 0;
    for (int i = 0; i < 22000000; i++) mixed = mixed * 3 + i; // over 100 million steps
    counter[1] = mixed;
}

SCENARIO(long_but_not_endless) {
    take_long<<<1, 1>>>(a);
}
