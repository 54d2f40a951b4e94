// Cooperative groups: tiles of several sizes, coalesced threads, partitions, reduce and scans.
#include "../kit.h"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
using namespace cooperative_groups;
#define N 96
__device__ int sum_in(thread_group g, int *temp, int value) {
    int lane = g.thread_rank();
    for (int i = g.size() / 2; i > 0; i /= 2) {
        temp[lane] = value;
        g.sync();
        if (lane < i) value += temp[lane + i];
        g.sync();
    }
    return value;
}
template <int Size> __device__ int tile_sum(thread_block_tile<Size> g, int value) {
    for (int i = g.size() / 2; i > 0; i /= 2) value += g.shfl_down(value, i);
    return value;
}
__global__ void groups(int *out) {
    __shared__ int temp[N];
    thread_block block = this_thread_block();
    int t = block.thread_rank(), v = mix(t) % 100, row = 0;
    thread_block_tile<32> warp = tiled_partition<32>(block);
    auto eight = tiled_partition<8>(warp);
#define PUT(value) out[row++ * N + t] = (value)
    PUT(reduce(warp, v, plus<int>())); PUT(reduce(eight, v, less<int>())); PUT(reduce(eight, v, greater<int>()));
    PUT(reduce(warp, v * 0.1f, plus<float>()) * 1e6f); PUT(reduce(warp, v, bit_xor<int>()));
    PUT(cooperative_groups::reduce(eight, (double)v, [](double a, double b) { return a > b ? a : b; }));
    PUT(inclusive_scan(warp, v)); PUT(exclusive_scan(eight, v)); PUT(tile_sum<8>(eight, v));
    PUT(eight.meta_group_rank() * 100 + eight.meta_group_size()); PUT(warp.meta_group_rank() * 100 + warp.meta_group_size());
    PUT(eight.ballot(v & 1)); PUT(eight.any(v > 90) * 2 + eight.all(v > 5)); PUT(eight.match_any(v % 3));
    PUT(eight.shfl(v, 3) + 100 * eight.shfl_up(v, 2) + 10000 * eight.shfl_xor(v, 1));
    PUT(sum_in(tiled_partition(block, 16), temp + t / 16 * 16, v));
    auto same = labeled_partition(warp, v % 4);
    PUT(same.size() * 100 + same.thread_rank()); PUT(reduce(same, v, plus<int>()));
    auto side = binary_partition(warp, v > 40);
    PUT(side.shfl(v, 0) + 100 * side.size());
    PUT(this_grid().thread_rank() + this_grid().size() + block.group_dim().y + block.thread_index().y);
    sync(block);
    if (v % 3 == 0) {
        coalesced_group active = coalesced_threads();
        PUT(active.size() * 100 + active.thread_rank()); PUT(reduce(active, v, plus<int>()));
        PUT(active.ballot(v & 1)); PUT(inclusive_scan(active, v)); PUT(active.shfl_up(v, 1));
    }
}
int main() {
    Array<int> out(25 * N);
    groups<<<1, dim3(16, 6)>>>(out);
    out.show("row", 25);
}
