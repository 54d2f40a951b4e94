// Warps that part and meet again: irreducible loops, votes in loops, work queues, named barriers and early exits.
#include "../kit.h"
__device__ __noinline__ int collatz(unsigned n, int *peak) {
    int steps = 0;
    if (n & 1) goto odd;
    for (;;) {
        n /= 2, steps++;
        if (n <= 1) return steps;
        if (n % 2 == 0) continue;
    odd:
        n = 3 * n + 1, steps++;
        *peak = max(*peak, (int)n);
    }
}
__device__ int block_total(int v) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, v);
    __syncthreads();
    v = total;
    __syncthreads();
    return v;
}
__global__ void maze(int *out) {
    int t = threadIdx.x, peak = 0, row = 0, v = mix(t) % 50;
#define PUT(value) out[row++ * 80 + t] = (value)
    unsigned mine = t < 64 ? ~0u : 0xffff;
    PUT(collatz(t + 2, &peak));
    PUT(peak);
    int rounds = 0;
    for (int left = v; __any_sync(mine, left > 0); left -= 7) rounds++;
    PUT(rounds);
    int sum = 0;
    unsigned alive = mine;
    for (int k = 0;; k++) {
        alive = __ballot_sync(alive, k < v % 9);
        if (k >= v % 9) break;
        sum += __shfl_sync(alive, v, __ffs(alive) - 1);
    }
    PUT(sum);
    if (t % 2) sum = __shfl_xor_sync(mine, v, 1);
    else sum = __shfl_xor_sync(mine, -v, 1);
    PUT(sum);
    switch (v % 7) {
    case 0: sum += 3;
    case 1: sum *= 2; break;
    case 2: for (int k = 0; k < v; k++) { if (k % 3) continue; if (k > 20) break; sum += k; }
    case 5: sum ^= 5; break;
    default: do sum++; while (sum % 4);
    }
    PUT(sum);
    if (blockIdx.x == 0) PUT(block_total(v) - block_total(sum));
    if (t % 32 >= 8) return;
    PUT(__shfl_down_sync(0xff, v, 1, 8));
}
__global__ void queue(int *next, int *done) {
    __shared__ int task;
    while (true) {
        if (threadIdx.x == 0) task = atomicAdd(next, 1);
        __syncthreads();
        int mine = task;
        __syncthreads();
        if (mine >= 11) break;
        atomicAdd(&done[mine], threadIdx.x * mine);
    }
}
__global__ void hand_over(int *out) {
    __shared__ int box[32];
    int lane = threadIdx.x % 32, sum = 0;
    for (int round = 0; round < 3; round++)
        if (threadIdx.x < 32) {
            box[lane] = lane * round;
            asm volatile("bar.arrive 1, 64;" ::: "memory");
            asm volatile("bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            sum += box[31 - lane];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    out[threadIdx.x] = sum;
}
__device__ unsigned arrived;
__global__ void across_the_grid(int *v) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    v[i] = i * i;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(&arrived, 1);
        while (atomicAdd(&arrived, 0) < gridDim.x) {}
        __threadfence();
    }
    __syncthreads();
    v[128 + i] = ((volatile int *)v)[127 - i];
}
int main() {
    Array<int> out(8 * 80), next(1), done(11), v(256);
    maze<<<1, 80>>>(out), out.show("row", 8);
    queue<<<3, 40>>>(next, done), done.show("queue");
    hand_over<<<1, 64>>>(v), v.show("hand-over");
    across_the_grid<<<4, 32>>>(v), v.show("grid");
}
