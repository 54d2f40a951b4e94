// A lock that a warp's own threads contend for, a hash table with a lock a bucket, and the last block adding up.
#include "../kit.h"
struct Lock {
    int *mutex;
    __device__ void lock() { while (atomicCAS(mutex, 0, 1) != 0) {} __threadfence(); }
    __device__ void unlock() { __threadfence(); atomicExch(mutex, 0); }
};
__global__ void count(Lock lock, volatile long long *total) {
    lock.lock();
    *total += blockIdx.x * 1000 + threadIdx.x;
    lock.unlock();
}
struct Entry { unsigned key; Entry *next; };
__global__ void insert(Entry *pool, Entry *volatile *heads, int *locks) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, bucket = mix(i) % 7;
    pool[i].key = i;
    for (bool done = false; !done;)
        if (atomicCAS(&locks[bucket], 0, 1) == 0) {
            __threadfence();
            pool[i].next = heads[bucket];
            heads[bucket] = &pool[i];
            __threadfence();
            atomicExch(&locks[bucket], 0);
            done = true;
        }
}
__global__ void walk(Entry **heads, int *sums) {
    for (Entry *e = heads[threadIdx.x]; e; e = e->next) sums[threadIdx.x] += e->key;
}
__global__ void shared_lock(int *out) {
    __shared__ int lock, value;
    if (threadIdx.x == 0) lock = value = 0;
    __syncthreads();
    while (atomicExch_block(&lock, 1)) __nanosleep(20);
    __threadfence_block();
    value += threadIdx.x;
    __threadfence_block();
    atomicExch_block(&lock, 0);
    __syncthreads();
    if (threadIdx.x == 0) *out = value;
}
__device__ unsigned finished = 0;
__global__ void last_block(const int *in, volatile int *partial, int *total) {
    __shared__ int sum;
    __shared__ bool is_last;
    if (threadIdx.x == 0) sum = 0;
    __syncthreads();
    atomicAdd(&sum, in[blockIdx.x * blockDim.x + threadIdx.x]);
    __syncthreads();
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        is_last = atomicInc(&finished, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, partial[threadIdx.x]);
}
__global__ void relay(volatile int *turn, int *log) {
    while (atomicAdd((int *)turn, 0) != 31 - threadIdx.x) {}
    __threadfence();
    *log = *log * 3 % 1000003 + threadIdx.x;
    __threadfence();
    atomicAdd((int *)turn, 1);
}
int main() {
    Array<int> locks(7), sums(7), partial(9), in(9 * 64, [](int i) { return i % 11; }), one(1), turn(1);
    Array<long long> total(1);
    count<<<3, 40>>>(Lock{locks}, total);
    printf("total %lld\n", *total.fetch());
    Array<Entry> pool(128);
    Array<Entry *> heads(7);
    insert<<<2, 64>>>(pool, heads, locks);
    walk<<<1, 7>>>(heads, sums);
    sums.show("buckets");
    shared_lock<<<1, 70>>>(one);
    printf("shared %d\n", *one.fetch());
    for (int round = 0; round < 2; round++) last_block<<<9, 64>>>(in, partial, one);
    printf("last %d\n", *one.fetch());
    relay<<<1, 32>>>(turn, one);
    printf("relay %d\n", *one.fetch());
}
