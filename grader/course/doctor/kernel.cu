// Shows that a kernel runs. Prints the CUDA versions of the driver and the toolkit, then the card's name or the
// error's. A build by clang adds a line that says which, since the grader chooses among those installed.
#include <stdio.h>

__device__ int answer;

__global__ void set_answer(int value) { answer = value; }

int main(void) {
    int driver = 0, result = 0;
    cudaDriverGetVersion(&driver);
    printf("%d.%d %d.%d ", driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);

    cudaDeviceProp card;
    cudaError_t error = cudaGetDeviceProperties(&card, 0);
    if (error == cudaSuccess) {
        set_answer<<<1, 1>>>(42);
        error = cudaGetLastError();
    }
    if (error == cudaSuccess) error = cudaMemcpyFromSymbol(&result, answer, sizeof result);

    if (error != cudaSuccess) puts(cudaGetErrorName(error));
    else if (result != 42) puts("the kernel gave a wrong answer");
    else printf("ran on %s\n", card.name);
#ifdef __clang__
    printf("clang version %d.%d.%d\n", __clang_major__, __clang_minor__, __clang_patchlevel__);
#endif
    return error != cudaSuccess || result != 42;
}
