// Prints what the runtime answers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define SHOW(...) (printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(__VA_ARGS__)), (void)cudaGetLastError())
#define LAUNCH(...) do { __VA_ARGS__; printf("%s -> %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError())); } while (0)
#define VALUE(...) printf("%s = %lld\n", #__VA_ARGS__, (long long)(__VA_ARGS__))
#define H2H cudaMemcpyHostToHost
#define H2D cudaMemcpyHostToDevice
#define D2H cudaMemcpyDeviceToHost
#define D2D cudaMemcpyDeviceToDevice
