// Makes as many calls of one kind as it is told to: `calls copy 1000`.
#include <stdlib.h>
#include <string.h>

__global__ void count(int *counter) { ++*counter; }

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int *counter, zero = 0;
    cudaMalloc(&counter, sizeof zero);
    cudaMemset(counter, 0, sizeof zero);
    for (int left = atoi(argv[2]); left > 0; left--) {
        if (strcmp(argv[1], "launch") == 0) count<<<1, 1>>>(counter);
        else if (strcmp(argv[1], "copy") == 0) cudaMemcpy(counter, &zero, sizeof zero, cudaMemcpyHostToDevice);
        else cudaGetLastError();
    }
    return cudaFree(counter);
}
