// What the recorded programs share: checked calls, device arrays, seeded data and a way to print results.
#pragma once
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                     \
    do {                                                                \
        cudaError_t error = (call);                                     \
        if (error != cudaSuccess) {                                     \
            printf("%s at line %d\n", cudaGetErrorName(error), __LINE__); \
            exit(1);                                                    \
        }                                                               \
    } while (0)

__host__ __device__ inline unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu + 12345;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

// An array on the device, zeroed or filled with value(i), and its copy on the host.
template <class T> struct Array {
    T *device, *host;
    int count;
    explicit Array(int n) : host((T *)calloc(n, sizeof(T))), count(n) {
        CHECK(cudaMalloc(&device, n * sizeof(T)));
        CHECK(cudaMemset(device, 0, n * sizeof(T)));
    }
    template <class Value> Array(int n, Value value) : Array(n) {
        for (int i = 0; i < n; i++) host[i] = value(i);
        CHECK(cudaMemcpy(device, host, n * sizeof(T), cudaMemcpyHostToDevice));
    }
    Array(const Array &) = delete;
    ~Array() {
        CHECK(cudaFree(device));
        free(host);
    }
    operator T *() const { return device; }
    T *fetch() {
        CHECK(cudaGetLastError());
        CHECK(cudaMemcpy(host, device, count * sizeof(T), cudaMemcpyDeviceToHost));
        return host;
    }
    // Prints a hash of each of `rows` equal parts.
    void show(const char *name, int rows = 1) {
        const unsigned char *bytes = (const unsigned char *)fetch();
        for (int row = 0; row < rows; row++) {
            unsigned hash = 2166136261u;
            for (size_t i = 0; i < count / rows * sizeof(T); i++) hash = (hash ^ *bytes++) * 16777619u;
            printf("%s %d: %08x\n", name, row, hash);
        }
    }
};
