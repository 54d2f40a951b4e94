// Grayscale, Sobel, Mandelbrot, Monte Carlo, an n-body step and a register-tiled product.
#include "../kit.h"
__global__ void gray(unsigned char *out, const uchar3 *in, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) { uchar3 p = in[y * w + x]; out[y * w + x] = 0.21f * p.x + 0.71f * p.y + 0.07f * p.z; }
}
__global__ void sobel(unsigned char *out, const unsigned char *in, int w, int h) {
    const int across[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, gx = 0, gy = 0;
    if (x >= w || y >= h) return;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            int p = in[min(max(y + j, 0), h - 1) * w + min(max(x + i, 0), w - 1)];
            gx += across[j + 1][i + 1] * p, gy += across[i + 1][j + 1] * p;
        }
    out[y * w + x] = fminf(sqrtf(gx * gx + gy * gy), 255.f);
}
template <class T> __global__ void mandelbrot(int *out) {
    T cx = -2 + threadIdx.x * (T)0.04, cy = -1 + blockIdx.x * (T)0.06, x = 0, y = 0;
    int n = 0;
    while (x * x + y * y <= 4 && n < 200) { T next = x * x - y * y + cx; y = 2 * x * y + cy; x = next; n++; }
    out[blockIdx.x * blockDim.x + threadIdx.x] = n;
}
__global__ void darts(unsigned long long *hits) {
    unsigned long long state = threadIdx.x * 2654435761ull + 1;
    unsigned mine = 0;
    for (int i = 0; i < 100; i++) {
        state ^= state << 13, state ^= state >> 7, state ^= state << 17;
        float x = (state >> 40) / 16777216.0f, y = (state & 0xffffff) * (1.0f / (1 << 24));
        mine += x * x + y * y <= 1.0f;
    }
    atomicAdd(hits, mine);
}
__global__ void pull(const float4 *bodies, float3 *forces, int n) {
    __shared__ float4 tile[32];
    float4 me = bodies[blockIdx.x * 32 + threadIdx.x];
    float3 f = {0.0f, 0.0f, 0.0f};
    for (int base = 0; base < n; base += 32) {
        tile[threadIdx.x] = bodies[base + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 32; j++) {
            float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
            float inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 1e-3f), s = tile[j].w * inverse * inverse * inverse;
            f.x += dx * s, f.y += dy * s, f.z += dz * s;
        }
        __syncthreads();
    }
    forces[blockIdx.x * 32 + threadIdx.x] = f;
}
template <int BM, int BK, int TM> __global__ void sgemm(int n, float alpha, const float *A, const float *B, float beta, float *C) {
    __shared__ __align__(16) float As[BK * BM], Bs[BK * BM];
    int t = threadIdx.x, row = t / (BM / TM), col = t % (BM / TM);
    float result[TM * TM] = {0.0}, a[TM], b[TM];
    A += blockIdx.y * BM * n, B += blockIdx.x * BM, C += blockIdx.y * BM * n + blockIdx.x * BM;
    for (int k0 = 0; k0 < n; k0 += BK, A += BK, B += BK * n) {
        float4 v = reinterpret_cast<const float4 *>(&A[t / 2 * n + t % 2 * 4])[0];
        float *to = &As[t % 2 * 4 * BM + t / 2];
        to[0] = v.x, to[BM] = v.y, to[2 * BM] = v.z, to[3 * BM] = v.w;
        *(float4 *)&Bs[t * 4] = *(const float4 *)&B[t / 8 * n + t % 8 * 4];
        __syncthreads();
        for (int k = 0; k < BK; k++) {
            for (int i = 0; i < TM; i++) a[i] = As[k * BM + row * TM + i], b[i] = Bs[k * BM + col * TM + i];
            for (int i = 0; i < TM * TM; i++) result[i] += a[i / TM] * b[i % TM];
        }
        __syncthreads();
    }
    for (int i = 0; i < TM * TM; i++) {
        float &c = C[(row * TM + i / TM) * n + col * TM + i % TM];
        c = alpha * result[i] + beta * c;
    }
}
int main() {
    Array<uchar3> colour(37 * 23, [](int i) { return make_uchar3(mix(i), i, i / 4); });
    Array<unsigned char> a(37 * 23), b(37 * 23);
    gray<<<dim3(3, 2), dim3(16, 16)>>>(a, colour, 37, 23), a.show("gray");
    sobel<<<dim3(3, 2), dim3(16, 16)>>>(b, a, 37, 23), b.show("sobel");
    Array<int> counts(64 * 32);
    mandelbrot<double><<<32, 64>>>(counts), counts.show("mandelbrot double");
    Array<unsigned long long> hits(1);
    darts<<<1, 128>>>(hits), printf("hits %llu\n", *hits.fetch());
    Array<float4> bodies(64, [](int i) { return make_float4(mix(i) % 99 / 7.f, mix(i + 64) % 99 / 7.f, i / 9.f, 1 + i % 3); });
    Array<float3> forces(64);
    pull<<<2, 32>>>(bodies, forces, 64), forces.show("forces");
    Array<float> m(4096, [](int i) { return mix(i) % 99 / 13.f; }), c(4096, [](int i) { return i / 3.f; });
    sgemm<32, 8, 4><<<dim3(2, 2), 64>>>(64, 0.7f, m, m, 0.3f, c), c.show("sgemm");
}
