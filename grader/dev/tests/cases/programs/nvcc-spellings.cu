// What nvcc accepts though standard C++ does not.
#include "../kit.h"
const int warpSize = 32;
struct Point {
    float x = 1;
    __host__ __device__ float twice() const;
};
float Point::twice() const { return 2 * x; }
#define LANE(lane) asm("mov.u32 %0, %laneid;" : "=r"(lane))
__global__ void spell(void *out) {
    __shared__ Point points[64];
    unsigned lane;
    LANE(lane);
#pragma unroll
    points[threadIdx.x].x = lane + threadIdx.x / warpSize;
    __syncthreads();
    *(float *)(out + 4 * threadIdx.x) = points[63 - threadIdx.x].twice();
}
int main(int argc, char **) {
    Array<float> out(64);
    int counts[argc + 2] = {0};
    spell<<<{1, 1}, {64, 1, 1}>>>(out.device);
    out.show("points");
    printf("%d\n", counts[2]);
}
