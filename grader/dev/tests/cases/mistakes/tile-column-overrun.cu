// kind: out-of-bounds
// A column index runs one past its row of a shared tile, and so stays inside the tile.
#include "../kit.h"
#ifdef FIXED
#define COLUMNS 7
#else
#define COLUMNS 8
#endif

__global__ void shift_left(int *out) {
    __shared__ int tile[8][8];
    int x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = x;
    __syncthreads();
    if (y < 7 && x < COLUMNS) out[y * 8 + x] = tile[y][x + 1]; // <- here
}

int main() {
    Array<int> out(64);
    shift_left<<<1, dim3(8, 8)>>>(out);
    puts(out.fetch()[6] == 7 ? "ok" : "wrong");
}
