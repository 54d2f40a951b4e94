// Tiled 2D convolution with a constant filter and halo cells, and a coarsened 3D stencil, in inexact floats.
#include "../kit.h"
#define R 2
#define IN_TILE 16
#define OUT_TILE (IN_TILE - 2 * R)
__constant__ float F[2 * R + 1][2 * R + 1];
__global__ void convolve(const float *__restrict__ in, float *__restrict__ out, int width, int height) {
    __shared__ float tile[IN_TILE][IN_TILE];
    int col = blockIdx.x * OUT_TILE + threadIdx.x - R, row = blockIdx.y * OUT_TILE + threadIdx.y - R;
    bool inside = row >= 0 && row < height && col >= 0 && col < width;
    tile[threadIdx.y][threadIdx.x] = inside ? in[row * width + col] : 0.0f;
    __syncthreads();
    int x = threadIdx.x - R, y = threadIdx.y - R;
    if (!inside || x < 0 || x >= OUT_TILE || y < 0 || y >= OUT_TILE) return;
    float sum = 0;
#pragma unroll
    for (int r = 0; r < 2 * R + 1; r++)
#pragma unroll 5
        for (int c = 0; c < 2 * R + 1; c++) sum += F[r][c] * tile[y + r][x + c];
    out[row * width + col] = sum;
}
__global__ void stencil(const float *in, float *out, int n) {
    __shared__ float plane[8][8];
    int first = blockIdx.z * 6 + 1, j = blockIdx.y * 6 + threadIdx.y, k = blockIdx.x * 6 + threadIdx.x;
    int y = threadIdx.y, x = threadIdx.x;
    bool inside = j < n && k < n;
    float previous, current, next;
    if (inside) previous = in[((first - 1) * n + j) * n + k], plane[y][x] = current = in[(first * n + j) * n + k];
    for (int i = first; i < first + 6 && i < n - 1; i++) {
        if (inside) next = in[((i + 1) * n + j) * n + k];
        __syncthreads();
        if (j < n - 1 && k < n - 1 && y >= 1 && y < 7 && x >= 1 && x < 7)
            out[(i * n + j) * n + k] = 0.4f * current + 0.1f * plane[y][x - 1] + 0.11f * plane[y][x + 1] +
                                       0.12f * plane[y - 1][x] + 0.09f * plane[y + 1][x] + 0.07f * previous + 0.13f * next;
        __syncthreads();
        previous = current, current = next;
        plane[y][x] = next;
    }
}
__global__ void jacobi(const double *u, double *v, int n) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1) v[i] = u[i] + 0.2 * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
}
int main() {
    float filter[5][5];
    for (int i = 0; i < 25; i++) filter[i / 5][i % 5] = (i % 7 + 1) / 97.0f;
    CHECK(cudaMemcpyToSymbol(F, filter, sizeof filter));
    Array<float> in(17 * 17 * 17, [](int i) { return mix(i) % 1000 / 7.0f; }), out(45 * 31), cube(17 * 17 * 17);
    convolve<<<dim3(4, 3), dim3(IN_TILE, IN_TILE)>>>(in, out, 45, 31);
    out.show("convolution");
    stencil<<<dim3(3, 3, 3), dim3(8, 8)>>>(in, cube, 17);
    cube.show("stencil");
    Array<double> u(900, [](int i) { return mix(i) % 100 / 3.0; }), v(900);
    for (int step = 0; step < 10; step++) jacobi<<<dim3(2, 4), dim3(16, 8)>>>(step % 2 ? v : u, step % 2 ? u : v, 30);
    u.show("heat");
}
