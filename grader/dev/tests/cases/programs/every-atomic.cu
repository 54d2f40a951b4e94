// Every atomic on every type, in shared and global memory, and the warp's match and reduce functions.
#include "../kit.h"
template <class T> __device__ void integers(T *v, T x) {
    atomicAdd(v, x), atomicMin(v + 1, x), atomicMax(v + 2, x), atomicAnd(v + 3, x | 0xff0), atomicOr(v + 4, x & 0x1111), atomicXor(v + 5, x);
    T seen = atomicAdd(v + 6, 0), guess;
    do guess = seen, seen = atomicCAS(v + 6, guess, (T)(guess + 3ull * x)); while (seen != guess);
}
template <class T> __global__ void both_spaces(T *out) {
    __shared__ T local[7];
    int t = threadIdx.x;
    if (t < 7) local[t] = out[7 + t];
    __syncthreads();
    T x = (T)mix(t) * 77777ull;
    integers(out, x), integers(local, x);
    __syncthreads();
    if (t < 7) out[7 + t] = local[t];
}
__device__ float atomic_max(float *address, float value) {
    return value >= 0 ? __int_as_float(atomicMax((int *)address, __float_as_int(value))) : __uint_as_float(atomicMin((unsigned *)address, __float_as_uint(value)));
}
#if __CUDA_ARCH__ < 600 && defined(__CUDA_ARCH__)
#error atomicAdd on doubles needs a newer card
#endif
__global__ void others(unsigned *u, float *f, double *d, long long *l, unsigned short *s) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    atomicInc(u, 16), atomicDec(u + 1, 22), atomicSub(u + 2, t), atomicAdd(u + 4, atomicExch(u + 3, 9)), atomicAdd_system(u + 5, 2);
    atomicAdd(f, 0.25f * t), atomic_max(f + 1, 50.5f - t), atomicExch(f + 2, 3.5f), atomicAdd(f + 3, 1e-40f), atomicAdd(d, t * 0.125);
    atomicMin(l, -t * 10000000000LL), atomicCAS(s + t % 3, (unsigned short)0, (unsigned short)(t % 3 + 7));
}
__global__ void warps(unsigned *out) {
    int t = threadIdx.x, v = mix(t) % 6, same;
    unsigned peers = __match_any_sync(~0u, v);
    out[t] = peers;
    out[64 + t] = __match_all_sync(~0u, t / 32 ? 1.5 : t, &same) + same;
    out[128 + t] = __reduce_add_sync(peers, t) + __reduce_max_sync(~0u, v - t) + __reduce_or_sync(peers, 1u << t % 9);
    out[192 + t] = __syncthreads_and(t < 64) + 2 * __syncthreads_and(t) + 4 * __syncthreads_count(v == 2);
    unsigned mask = __ballot_sync(~0u, t % 32 < 20);
    if (t % 32 < 20) out[256 + t] = __shfl_sync(mask, 1e10 * t, 19) / 1e9 + __all_sync(mask, v < 6) + __uni_sync(mask, v);
}
template <class T> void run(const char *name) {
    Array<T> out(14, [](int i) { return i % 7 == 1 || i % 7 == 3 ? (T)-1 : 5; });
    both_spaces<T><<<1, 100>>>(out);
    out.show(name, 2);
}
int main() {
    run<int>("int"), run<unsigned>("unsigned"), run<unsigned long long>("long");
    Array<unsigned> u(6), out(320);
    Array<float> f(4);
    Array<double> d(1);
    Array<long long> l(1);
    Array<unsigned short> s(4);
    others<<<3, 50>>>(u, f, d, l, s);
    u.show("unsigned", 6), f.show("float", 4), d.show("double"), l.show("signed"), s.show("short");
    warps<<<1, 64>>>(out);
    out.show("warps", 5);
}
