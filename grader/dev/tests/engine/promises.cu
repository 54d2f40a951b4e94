// Correct code that comes close to undefined arithmetic or to aliasing, and code that releases of LLVM translate
// differently.
#include "scenario.h"
#include <limits.h>

__global__ void edges(long long *out, int most, int least, unsigned big, int count, short narrow) {
    int t = threadIdx.x;
    signed char letter = 127;
    letter++;
    long long sum = letter + (narrow += narrow) + (most - t + t) + (least + t - t) + 1ll * most * most;
    sum += big * big + big + (0u - big) + (1 << t) + (~0u >> t) + (big << (t + 40) % 32);
    sum += (most / 32768 + 1) * -32768 + 46340 * (46340 - t + t) % 2 + (least + 1) % -1 + big / UINT_MAX;
    sum += (count ? most / count : 0) + (count && 1 % count);
    sum += 0ll + __mul24(most, most) + __hadd(most, most) + abs(least + 1);
    if (t > 40) sum = most + t;
    if (t == 0) *out = sum;
}
SCENARIO(arithmetic_at_the_edge) {
    long long *out = zeros<long long>(1);
    edges<<<1, 32>>>(out, INT_MAX, INT_MIN, 0xfffffff0u, 0, 30000);
    EXPECT(fetch(out) != 0, true);
}

__global__ void add(int *__restrict__ out, const int *__restrict__ a, const int *__restrict__ b, int stride) {
    out[threadIdx.x * stride] = a[threadIdx.x * stride] + b[threadIdx.x * stride];
}
__global__ void first_bytes(char *__restrict__ out, const char *__restrict__ in) { out[1] = in[0] + in[2]; }
SCENARIO(restricted_parts_of_one_buffer) {
    int *data = counting(64);
    add<<<1, 32>>>(data + 32, data, data, 1);
    add<<<1, 32>>>(data, data + 32, data + 32, 1);
    add<<<1, 32>>>(data + 1, data, data, 2);
    first_bytes<<<1, 1>>>((char *)data, (char *)data);
    EXPECT(fetch(data, 3), 16);
}

__device__ void copy(int *__restrict__ to, const int *__restrict__ from, int at, int source) { to[at] = from[source]; }
__device__ void bounce(int *__restrict__ to, int *__restrict__ from, int depth) {
    if (depth) bounce(from, to, depth - 1);
    *to = *from + 1;
}
__global__ void swap_roles(int *data) {
    int *mine = data + 2 * threadIdx.x;
    copy(mine, mine, 0, 1);
    copy(mine, mine, 1, 0);
    bounce(mine, mine + 1, 3);
}
SCENARIO(each_call_has_its_own_promise) {
    int *data = counting(128);
    swap_roles<<<1, 64>>>(data);
    EXPECT(fetch(data, 2), 7);
}

extern __shared__ int whole[];
extern __shared__ float reals[];
__global__ void carve(int *out) {
    int t = threadIdx.x;
    short *last = (short *)&whole[64];
    whole[t] = t, reals[32 + t] = 2, last[t] = 3;
    __syncthreads();
    out[GLOBAL_INDEX] = whole[31 - t] * reals[63 - t] + last[t];
}
__global__ void by_block(int *out) {
    if (blockIdx.x) whole[0] = 1, out[0] = whole[0];
    else reals[0] = 1, out[1] = reals[0];
}
SCENARIO(extern_shared_arrays_that_keep_apart) {
    int *out = zeros(64);
    carve<<<2, 32, 320>>>(out);
    by_block<<<2, 1, 4>>>(out);
    EXPECT(fetch(out, 32), 65);
}

__device__ int table[8] = {10, 11, 12, 13, 14, 15, 16, 17};
__constant__ int weights[4] = {20, 21, 22, 23};
struct Record {
    char tag;
    int *item;
    __device__ int twice() { return 2 * tag; }
};
__device__ Record records[2] = {{1, table + 1}, {2, &table[2]}};
__device__ int *middle = table + 3, *past = &table[8], **field = &records[1].item;
__constant__ const int *weight = weights + 2;
__device__ const char *tail = &"hello"[1];
__device__ size_t number = (size_t)(table + 4);
__device__ int (Record::*method)() = &Record::twice;
__global__ void follow(int *out, int which) {
    const char *words[] = {"p", &"qrs"[1]};
    int found[] = {*middle, past[-1], **field, *weight, *tail, *(int *)number, *words[which], (records[1].*method)()};
    for (int i = 0; i < 8; i++) out[i] = found[i];
}
SCENARIO(addresses_in_initializers) {
    int *out = zeros(8), wanted[] = {13, 17, 12, 22, 'e', 14, 'r', 4};
    follow<<<1, 1>>>(out, 1);
    for (int i = 0; i < 8; i++) EXPECT(fetch(out, i), wanted[i]);
}

// An optimizer may load 4, 8 or 16 bytes where fewer are read.
template <class T, int N> __device__ int sum_of_shared() {
    __shared__ T values[N];
    if (threadIdx.x < N) values[threadIdx.x] = threadIdx.x + 1;
    __syncthreads();
    int sum = 0;
#pragma unroll
    for (int i = 0; i < N; i++) sum += values[i] * (i + 1);
    return sum;
}
__global__ void odd_sizes(int *out, int4 *point) {
    int sum =
        sum_of_shared<int, 7>() + sum_of_shared<short, 7>() + sum_of_shared<char, 3>() + sum_of_shared<char, 15>();
    if (threadIdx.x == 32) point->z = 1;
    if (threadIdx.x == 0) *out = sum + point->x + point->y + point->w;
}
// As LLVM 22 writes such a load, here of bytes 0 to 2 and 8 to 11.
__global__ void masked_load(int *data) {
    int4 v;
    asm volatile(".pragma \"used_bytes_mask 0xf07\"; ld.v4.b32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                 : "l"(data));
    data[1] = (v.x & 0xffffff) + v.z;
}
SCENARIO(loads_that_can_be_widened) {
    int *three = counting(3, 0x1020304);
    masked_load<<<1, 1>>>(three);
    EXPECT(fetch(three, 1), 0x020304 + 0x1020306);
    int *out = zeros(1);
    odd_sizes<<<1, 64>>>(out, (int4 *)counting(4));
    EXPECT(fetch(out), 140 + 140 + 14 + 1240 + 4);
}
