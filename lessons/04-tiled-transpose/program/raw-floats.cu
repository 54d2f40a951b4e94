// The CUDA half of `make transpose`: replaces a file of raw floats by its transpose. grader/course/programs handles the
// text.
#include "check.h"
#include "transpose.h"

static void require(bool succeeded, const char *path) {
    if (succeeded) return;
    perror(path);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s FILE ROWS COLS\n", argv[0]);
        return EXIT_FAILURE;
    }
    const char *path = argv[1];
    int rows = atoi(argv[2]), cols = atoi(argv[3]);
    size_t bytes = sizeof(float) * rows * cols;
    float *values = (float *)malloc(bytes), *in, *out;
    FILE *file = fopen(path, "r+b");
    require(values && file && fread(values, 1, bytes, file) == bytes, path);

    CHECK(cudaMalloc(&in, bytes));
    CHECK(cudaMalloc(&out, bytes));
    CHECK(cudaMemcpy(in, values, bytes, cudaMemcpyHostToDevice));
    CHECK(cudaMemset(out, 0xff, bytes)); // Whatever the kernel misses will not pass for a value.
    transpose(out, in, rows, cols);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    CHECK(cudaMemcpy(values, out, bytes, cudaMemcpyDeviceToHost));
    CHECK(cudaFree(in));
    CHECK(cudaFree(out));

    rewind(file);
    require(fwrite(values, 1, bytes, file) == bytes && fclose(file) == 0, path);
    free(values);
    return EXIT_SUCCESS;
}
