// Correct programs that handle bytes that nothing wrote, or that come close to the edge of an array or a warp.
#include "scenario.h"

struct Padded {
    char tag;
    double weight;
    short count;
};

struct Small {
    char tag;
    int count;
};

struct Flags {
    unsigned kind : 3, seen : 1, depth : 9;
};

__device__ __noinline__ Padded heavier(Padded item) {
    item.weight += 1;
    return item;
}

__global__ void fill_fields(Padded *items, Small *smalls) {
    int t = threadIdx.x;
    items[t].tag = smalls[t].tag = 'a';
    items[t].weight = t;
    items[t].count = smalls[t].count = 2 * t;
}

__global__ void copy_structs(Padded *out, const Padded *in, Small *smalls) {
    __shared__ Padded tile[32];
    __shared__ Small small_tile[32];
    int t = threadIdx.x;
    tile[t] = in[t];
    small_tile[t] = smalls[t];
    __syncthreads();
    out[t] = heavier(tile[31 - t]);
    Small small = small_tile[31 - t];
    if (small.tag == 'a') small.count++;
    smalls[t] = small;
}

SCENARIO(structs_are_copied_with_their_padding) {
    Padded *in = unwritten<Padded>(32), *out = unwritten<Padded>(32);
    Small *smalls = unwritten<Small>(32);
    fill_fields<<<1, 32>>>(in, smalls);
    copy_structs<<<1, 32>>>(out, in, smalls);
    EXPECT(fetch(out, 1).weight, 31);
    EXPECT(fetch(smalls, 1).count, 61);
}

__global__ void copy_words(int *out, const int *in) { out[threadIdx.x] = in[threadIdx.x]; }
__global__ void copy_bytes(Padded *out, const Padded *in) { memcpy(out + threadIdx.x, in + threadIdx.x, sizeof *in); }

SCENARIO(structs_are_copied_as_words_and_bytes) {
    Padded *first = unwritten<Padded>(32), *second = unwritten<Padded>(32), *third = unwritten<Padded>(32);
    fill_fields<<<1, 32>>>(first, unwritten<Small>(32));
    copy_words<<<1, 32 * sizeof(Padded) / sizeof(int)>>>((int *)second, (const int *)first);
    copy_bytes<<<1, 32>>>(third, second);
    EXPECT(fetch(third, 7).count, 14);
}

__global__ void set_bit_fields(Flags *flags, int *out) {
    Flags mine;
    mine.depth = 300;
    mine.kind = threadIdx.x % 8;
    flags[threadIdx.x].seen = 1;
    flags[threadIdx.x].kind = mine.kind;
    out[threadIdx.x] = flags[threadIdx.x].seen ? mine.depth + flags[threadIdx.x].kind : 0;
}

SCENARIO(bit_fields_are_set_one_by_one) {
    int *out = unwritten(32);
    set_bit_fields<<<1, 32>>>(unwritten<Flags>(32), out);
    EXPECT(fetch(out, 13), 305);
}

__global__ void set_three_channels(uchar4 *pixels, float4 *points) {
    uchar4 pixel;
    float4 point;
    point.x = point.y = point.z = pixel.x = pixel.y = pixel.z = threadIdx.x;
    pixels[threadIdx.x] = pixel;
    points[threadIdx.x] = point;
}

__global__ void add_three_channels(const uchar4 *pixels, const float4 *points, int *out) {
    uchar4 pixel = pixels[threadIdx.x];
    float4 point = points[threadIdx.x];
    out[threadIdx.x] = pixel.x + pixel.y + pixel.z + point.x + point.z;
}

SCENARIO(a_vector_has_an_unused_member) {
    uchar4 *pixels = unwritten<uchar4>(32);
    float4 *points = unwritten<float4>(32);
    int *out = unwritten(32);
    set_three_channels<<<1, 32>>>(pixels, points);
    add_three_channels<<<1, 32>>>(pixels, points, out);
    EXPECT(fetch(out, 3), 15);
    EXPECT(fetch(points, 3).y, 3);
}

__global__ void scan_with_spare_threads(const int *in, int *out, int count) {
    __shared__ int sums[64];
    int t = threadIdx.x;
    if (t < count) sums[t] = in[t];
    for (int gap = 1; gap < 64; gap *= 2) {
        __syncthreads();
        int before = t >= gap ? sums[t - gap] : 0;
        __syncthreads();
        sums[t] += before;
    }
    if (t < count) out[t] = sums[t];
}

SCENARIO(spare_threads_compute_garbage_that_is_dropped) {
    int *out = unwritten(40);
    scan_with_spare_threads<<<1, 64>>>(counting(40), out, 40);
    EXPECT(fetch(out, 39), 780);
}

__global__ void sum_short_warp(int *out) {
    int sum = threadIdx.x;
    for (int gap = 16; gap; gap /= 2) {
        int other = __shfl_down_sync(FULL >> (32 - blockDim.x), sum, gap);
        if (threadIdx.x + gap < blockDim.x) sum += other;
    }
    if (threadIdx.x == 0) *out = sum;
}

SCENARIO(values_from_absent_lanes_are_dropped) {
    int *out = unwritten(1);
    sum_short_warp<<<1, 20>>>(out);
    EXPECT(fetch(out), 190);
}

__global__ void vote_after_leaving(unsigned *out, unsigned count) {
    if (threadIdx.x >= count) return;
    unsigned odd = __ballot_sync(FULL, threadIdx.x % 2);
    __syncwarp();
    out[threadIdx.x] = odd;
}

SCENARIO(a_mask_may_name_lanes_that_have_left) {
    unsigned *out = unwritten<unsigned>(40);
    vote_after_leaving<<<1, 64>>>(out, 40);
    EXPECT(fetch(out, 39), 0xaa);
}

__global__ void set_on_one_path(int *out, unsigned count) {
    int value, slots[4];
    bool inside = threadIdx.x < count;
    if (inside) value = slots[threadIdx.x % 4] = threadIdx.x;
    __syncthreads();
    if (inside) out[threadIdx.x] = value + slots[threadIdx.x % 4];
}

SCENARIO(a_variable_is_set_and_used_under_one_condition) {
    int *out = unwritten(10);
    set_on_one_path<<<1, 32>>>(out, 10);
    EXPECT(fetch(out, 9), 18);
}

__global__ void use_the_edges(int *out) {
    __shared__ int grid[4][8];
    extern __shared__ int spare[];
    int local[3] = {1, 2, 3}, sum = 0, *flat = &grid[0][0];
    float *second = (float *)(spare + 32);
    flat[threadIdx.x] = spare[threadIdx.x] = second[threadIdx.x] = threadIdx.x;
    __syncthreads();
    for (const int *at = local; at != &local[3]; at++) sum += *at;
    out[threadIdx.x] = sum + grid[3][7] + spare[31] + second[31];
}

SCENARIO(pointers_reach_the_last_element_and_one_past_it) {
    int *out = unwritten(32);
    use_the_edges<<<1, 32, 64 * sizeof(int)>>>(out);
    EXPECT(fetch(out), 99);
}

__global__ void use_malloc(int *out) {
    int *mine = (int *)malloc(5 * sizeof(int));
    for (int i = 0; i < 5; i++) mine[i] = i * threadIdx.x;
    out[GLOBAL_INDEX] = mine[4];
    free(mine);
}

SCENARIO(kernels_allocate_and_free) {
    int *out = unwritten(128);
    use_malloc<<<2, 64>>>(out);
    EXPECT(fetch(out, 127), 252);
}

__device__ __noinline__ int count_after_barrier(int predicate) { return __syncthreads_count(predicate); }

__global__ void meet_after_divergent_work(int *out) {
    int steps = 0;
    for (int value = threadIdx.x + 1; value != 1; steps++) value = value % 2 ? 3 * value + 1 : value / 2;
    int long_ones = count_after_barrier(steps > 100), rounds = 0;
    while (__syncthreads_or(steps > 0)) steps -= 50, rounds++;
    out[threadIdx.x] = 100 * long_ones + rounds;
}

SCENARIO(barriers_follow_divergent_loops) {
    int *out = unwritten(50);
    meet_after_divergent_work<<<1, 50>>>(out);
    EXPECT(fetch(out, 49), 403);
}

__global__ void leave_early(int *values, unsigned count) {
    __shared__ int tile[64];
    if (threadIdx.x >= count) return;
    tile[threadIdx.x] = values[threadIdx.x];
    // warning barrier: Thread 40 left the kernel
    __syncthreads();
    int value = tile[count - 1 - threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = value;
}

SCENARIO(leaving_before_a_barrier_is_only_unwise) {
    int *values = counting(40);
    leave_early<<<1, 64>>>(values, 40);
    EXPECT(fetch(values), 39);
}

SCENARIO(every_one_of_many_allocations_can_be_reached) {
    int *last = counting(1, 7);
    for (int i = 0; i < 90; i++) {
        int *next = unwritten(1);
        copy_words<<<1, 1>>>(next, last);
        last = next;
    }
    EXPECT(fetch(last), 7);
}

struct Record {
    int length;
    char name[300];
};

__global__ void start_record(Record *record) { record->name[0] = record->length = 1; }
__global__ void copy_record(Record *out, const Record *in) { *out = *in; }

SCENARIO(a_large_struct_is_copied_with_its_unused_room) {
    Record *first = unwritten<Record>(1), *second = unwritten<Record>(1);
    start_record<<<1, 1>>>(first);
    copy_record<<<1, 1>>>(second, first);
    EXPECT(fetch(second).length, 1);
}

__global__ void pass_through_infinity(const float *in, float *out) {
    float x = in[threadIdx.x], ratio = x / x;
    out[threadIdx.x] = 1 / (1 + expf(100 * x));
    out[32 + threadIdx.x] = isnan(ratio) ? -INFINITY : ratio;
    out[64 + threadIdx.x] = fmaxf(logf(x), -100) + (x > 0 ? 0 : -INFINITY);
}

SCENARIO(infinities_that_vanish_or_are_meant) {
    float *out = unwritten<float>(96);
    pass_through_infinity<<<1, 32>>>(counting<float>(32), out);
    EXPECT(fetch(out, 31), 0);
    EXPECT(fetch(out, 32), -INFINITY);
}
