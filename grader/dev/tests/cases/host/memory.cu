// Mistakes with pointers, copies and frees in host code, and correct programs that look like them.
#include "scenario.h"
#include <string>
#include <vector>

__device__ int table[N];

SCENARIO(host_writes_device_memory) {
    if (!fixed) a[3] = 1; // <- device-pointer: followed a pointer to device memory
}

SCENARIO(memcpy_from_device_memory) {
    memcpy(host, fixed ? pinned : a, BYTES); // <- device-pointer: library function
}

SCENARIO(vector_from_device_memory) {
    int *from = fixed ? managed : a;
    std::vector<int> values(from, from + N); // <- device-pointer: cudaMemcpy
}

SCENARIO(allocates_into_a_device_table) {
    int *row, **rows = (int **)a;
    cudaMalloc(fixed ? &row : &rows[0], BYTES); // <- device-pointer: crashed
    cudaFree(row);
}

SCENARIO(free_of_device_memory) {
    if (!fixed) free(a); // <- device-pointer: Use cudaFree.
}

SCENARIO(free_of_pinned_memory) {
    if (!fixed) free(pinned); // <- bad-free: Use cudaFreeHost.
}

SCENARIO(managed_used_after_free) {
    int *values;
    cudaMallocManaged(&values, BYTES);
    if (!fixed) cudaFree(values);
    values[0] = 1; // <- use-after-free: which was freed at
    cudaFree(values);
}

SCENARIO(pinned_array_overrun) {
    pinned[fixed ? N - 1 : 20000] = 1; // <- out-of-bounds: byte 80000
}

SCENARIO(null_pointer) {
    int *values = fixed ? host : NULL;
    values[1] = 1; // <- crash: NULL pointer
}

SCENARIO(copy_with_sides_swapped) {
    cudaMemcpy(fixed ? a : host, fixed ? host : a, BYTES, H2D); // <- bad-copy: the direction is cudaMemcpyDeviceToHost
}

SCENARIO(copy_to_the_pointers_address) {
    cudaMemcpy(fixed ? (void *)a : (void *)&a, host, sizeof(int), H2D); // <- bad-copy: not its address
}

SCENARIO(device_to_device_called_an_upload) {
    cudaMemcpy(a, b, BYTES, fixed ? D2D : H2D); // <- bad-copy: cudaMemcpyDeviceToDevice
}

static void allocate_by_value(int *values) {
    cudaMalloc(&values, BYTES); // <- leak: never freed
}

SCENARIO(pointer_passed_by_value) {
    int *values = NULL;
    if (fixed) cudaMalloc(&values, BYTES);
    else allocate_by_value(values);
    cudaMemcpy(values, host, BYTES, H2D); // <- bad-copy: the destination is NULL
    cudaFree(values);
}

SCENARIO(offset_in_bytes) {
    cudaMemcpy(a + (fixed ? N / 2 : BYTES / 2), host, BYTES / 2, H2D); // <- bad-copy: past the end of
}

SCENARIO(size_overflows_an_int) {
    int bytes = fixed ? BYTES : 3000000000U;
    cudaMemset(a, 0, bytes); // <- bad-copy: negative int
}

SCENARIO(refused_copy_is_the_only_cause) {
    int *values;
    cudaMalloc(&values, BYTES);
    cudaMemcpy(values, pinned, BYTES + !fixed, H2D); // <- bad-copy: needs 257 bytes
    add_one<<<1, N>>>(a, values);
    cudaMemcpy(host, a, BYTES, D2H);
    cudaFree(values);
    printf("%d\n", host[0]);
}

SCENARIO(copy_from_freed_memory) {
    int *values = b;
    b = NULL;
    if (!fixed) cudaFree(values); // <- other
    cudaMemcpy(host, values, BYTES, D2H); // <- bad-copy: which was freed at
    if (fixed) cudaFree(values);
}

__global__ void clear_first(int *values) { *values = 0; } // <- use-after-free: which was freed at

SCENARIO(freed_before_the_launch) {
    if (!fixed) cudaFree(b); // <- other
    clear_first<<<1, 1>>>(b);
    if (!fixed) b = NULL;
}

SCENARIO(shift_within_one_array) {
    cudaMemcpyAsync(a, a + N / 2 - !fixed, BYTES / 2, D2D, first); // <- bad-copy: starts 124 bytes before
    cudaMemcpy(a, a, BYTES, D2D);
}

SCENARIO(columns_moved_within_one_image) {
    cudaMemcpy2D(a + 2, 16, a, 16, fixed ? 8 : 9, 15, D2D); // <- bad-copy: overlap
    cudaMemcpy2D(a + 4, 32, a, 32, 16, 8, D2D);
}

__global__ void allocate_in_kernel(void **pointer) { *pointer = memset(malloc(4), 0, 4); }
__global__ void free_in_kernel(void **pointer) { free(*pointer); }

SCENARIO(copy_from_a_kernels_malloc) {
    void **pointer = (void **)managed;
    allocate_in_kernel<<<1, 1>>>(pointer);
    cudaDeviceSynchronize();
    cudaMemcpy(host, fixed ? a : *pointer, 4, D2H); // <- bad-copy: malloc in a kernel
    free_in_kernel<<<1, 1>>>(pointer);
}

SCENARIO(host_array_counted_in_elements) {
    int *values = (int *)malloc(fixed ? BYTES : N);
    cudaMemcpy(values, a, BYTES, D2H); // <- bad-copy: has only 64
    free(values);
}

SCENARIO(whole_array_into_one_variable) {
    int result;
    cudaMemcpy(&result, a, fixed ? sizeof result : BYTES, D2H); // <- bad-copy: has only 4
}

SCENARIO(row_table_copied_as_a_matrix) {
    int **rows = new int *[4];
    for (int row = 0; row < 4; row++) rows[row] = host + row * N / 4;
    cudaMemcpy(a, fixed ? (void *)rows[0] : (void *)rows, BYTES, H2D); // <- bad-copy: has only 32
    delete[] rows;
}

SCENARIO(device_pitch_used_for_the_host) {
    std::vector<int> image(4 * 4);
    cudaMemcpy2D(image.data(), fixed ? 16 : 64, a, 64, 16, 4, D2H); // <- bad-copy: Each side has a pitch
}

SCENARIO(copy_into_read_only_memory) {
    static const int constants[N] = {1};
    cudaMemcpy(fixed ? host : (int *)constants, a, BYTES, D2H); // <- bad-copy: crashed inside this copy
}

SCENARIO(variable_copied_by_name) {
    if (fixed) cudaMemcpyToSymbol(table, host, BYTES);
    else cudaMemcpy(table, host, BYTES, H2D); // <- bad-copy: cudaMemcpyToSymbol
}

SCENARIO(host_assigns_a_device_variable) {
    if (!fixed) table[2] = 1; // <- device-pointer: writes `table` directly
}

__device__ const int primes[] = {2, 3, 5};
__constant__ const int answer = 42;
constexpr int sizes[] = {1, 2};

SCENARIO(host_reads_constants) {
    for (int i = 0; i < 2; i++) assert(sizes[i] == i + 1 && answer == 42);
    for (int i = 0; i < 3; i++) host[i] = primes[i];
}

static void download(void *to, size_t bytes) {
    cudaMemcpy(to, a, bytes, D2H); // <- bad-copy: has at most
}

SCENARIO(local_array_overrun_in_a_helper) {
    int few[8];
    download(few, fixed ? sizeof few : BYTES);
}

SCENARIO(symbol_with_an_ampersand) {
    if (fixed) cudaMemcpyFromSymbol(host, table, BYTES);
    else cudaMemcpyFromSymbol(host, &table, BYTES); // <- bad-copy: no & before it
}

SCENARIO(symbol_too_small) {
    cudaMemcpyToSymbol(table, host, BYTES, !fixed); // <- bad-copy: `table`, which has 256
}

SCENARIO(free_of_a_moved_pointer) {
    cudaFree(fixed ? b : b + 1); // <- bad-free: 4 bytes into
    b = NULL;
}

SCENARIO(pinned_given_to_the_wrong_free) {
    (fixed ? cudaFreeHost : cudaFree)(pinned); // <- bad-free: freed with cudaFreeHost
    pinned = NULL;
}

SCENARIO(free_of_an_unset_pointer) {
    struct { int *values; } image;
    if (fixed) image.values = NULL;
    cudaFree(image.values); // <- bad-free: never set
}

SCENARIO(pointer_overwritten) {
    int *values = NULL;
    for (int i = 0; i < 3; i++) {
        if (fixed) cudaFree(values);
        cudaMalloc(&values, BYTES); // <- leak: 2 allocations made here, 512 bytes
    }
    cudaFree(values);
}

SCENARIO(pinned_leak) {
    int *values;
    cudaMallocHost(&values, BYTES); // <- leak: cudaFreeHost
    if (fixed) cudaFreeHost(values);
}

SCENARIO(tail_never_computed) {
    int *values;
    cudaMalloc(&values, BYTES);
    fill<<<1, fixed ? N : N - 1>>>(values, 1);
    cudaMemcpy(host, values, BYTES, D2H); // <- uninitialized: byte 252
    cudaFree(values);
    int sum = 0;
    for (int i = 0; i < N; i++) sum += host[i]; // <- other
}

SCENARIO(last_element_compared_unwritten) {
    int *values;
    cudaMalloc(&values, BYTES);
    cudaMemset(values, 0, fixed ? BYTES : BYTES - sizeof(int));
    cudaMemcpy(pinned, values, BYTES, D2H); // <- uninitialized: nothing had written
    cudaFree(values);
    printf("%d\n", memcmp(pinned, host, BYTES)); // <- other
}

SCENARIO(only_the_written_part_is_used) {
    char *text, copy[N];
    cudaMalloc(&text, N);
    for (int byte = 0; byte < 256; byte++) {
        cudaMemset(text, byte, 4);
        cudaMemcpy(copy, text, N, D2H);
        for (int i = 0; i < 4; i++) assert(copy[i] == (char)byte);
    }
    cudaFree(text);
}

struct Padded {
    char tag;
    double value;
};
__global__ void fill_padded(Padded *items) { items[threadIdx.x].tag = 1, items[threadIdx.x].value = 2; }
static double weigh(Padded item) { return item.tag + item.value; }

SCENARIO(padding_comes_back) {
    Padded *items, copies[N];
    cudaMalloc(&items, sizeof copies);
    fill_padded<<<1, N>>>(items);
    cudaMemcpy(copies, items, sizeof copies, D2H);
    cudaFree(items);
    std::vector<Padded> more(copies, copies + N);
    fwrite(copies, sizeof copies, 1, fopen("/dev/null", "w"));
    for (Padded item : copies) assert(weigh(item) == 3);
}

SCENARIO(heap_blocks_change_hands) {
    char *line = (char *)malloc(8);
    size_t capacity = 8;
    std::string text(BYTES, 'x');
    FILE *file = fmemopen(&text[0], BYTES, "r");
    assert(getline(&line, &capacity, file) == BYTES);
    cudaMemcpy(a, line, BYTES, H2D);
    fclose(file);
    free(line);
    int matrix[8][8];
    cudaMemcpy(matrix[0], a, sizeof matrix, D2H);
    cudaMemcpy(&matrix[0][0], a, sizeof matrix, D2H);
}

SCENARIO(large_and_strided_copies) {
    enum { WIDTH = 300000, HEIGHT = 3 };
    std::vector<int> sent(WIDTH * HEIGHT), received(WIDTH * HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i += 1001) sent[i] = i;
    int *image;
    size_t pitch, row = WIDTH * sizeof(int);
    cudaMallocPitch(&image, &pitch, row, HEIGHT);
    cudaMemcpy2D(image, pitch, sent.data(), row, row, HEIGHT, H2D);
    cudaMemcpy2D(received.data(), row, image, pitch, row, HEIGHT, cudaMemcpyDefault);
    cudaFree(image);
    assert(sent == received);
}

SCENARIO(asks_for_memory_until_there_is_none) {
    void *memory;
    size_t before, after, total, bytes = (size_t)1 << 40;
    cudaMemGetInfo(&before, &total);
    while (cudaMalloc(&memory, bytes) == cudaErrorMemoryAllocation) bytes /= 2;
    cudaMemGetInfo(&after, &total);
    assert(before - after == bytes && bytes > total / 2);
    cudaMemset((char *)memory + bytes - 1, 0, 1);
    cudaFree(memory);
}

SCENARIO(pinned_addresses_are_reused_at_last) {
    for (int round = 0; round < 40; round++) {
        char *memory;
        assert(cudaMallocHost(&memory, 1 << 30) == cudaSuccess && memory[0] == 0);
        memory[0] = 1;
        cudaFreeHost(memory);
    }
    assert(pinned[0] == 0 && managed[0] == 0);
}

SCENARIO(reset_frees_everything) {
    cudaDeviceReset();
    a = b = pinned = managed = NULL;
}
