// Mistakes in the host's own memory and arithmetic, and correct programs that look like them.
#include "scenario.h"
#include <limits.h>
#include <pthread.h>
#include <setjmp.h>
#include <sstream>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

static int *ints(int count) { return (int *)malloc(count * sizeof(int)); }

static void count_up(int *values, int count) {
    for (int i = 0; i < count; i++) values[i] = i;
}

SCENARIO(heap_array_one_past) {
    int *values = (int *)calloc(N + 1, sizeof(int));
    values[N + !fixed] = 1; // <- out-of-bounds: wrote past the end of the 260-byte host allocation from heap.cu:19: 4 bytes, starting at byte 260
    free(values);
}

SCENARIO(new_array_one_before) {
    double *values = new double[N]();
    host[0] = values[fixed - 1]; // <- out-of-bounds: read before the start
    delete[] values;
}

SCENARIO(shrunk_by_realloc) {
    int *values = (int *)realloc(ints(N), BYTES / 2);
    memset(values, 0, fixed ? BYTES / 2 : BYTES); // <- out-of-bounds: 256 bytes, starting at byte 0
    free(values);
}

SCENARIO(allocates_past_a_host_table) {
    int **rows = (int **)malloc(2 * sizeof *rows);
    cudaMalloc(&rows[2 - fixed], BYTES); // <- out-of-bounds: cudaMalloc wrote past the end
    cudaFree(rows[1]);
    free(rows);
}

static int element(const int *values, int i) {
    return values[i]; // <- out-of-bounds: the 20-byte local variable `few`
}

SCENARIO(local_array_through_a_pointer) {
    int few[5] = {0}, more[5] = {0};
    element(few, 5 - fixed);
    element(more, 0);
}

SCENARIO(variable_length_array) {
    int count = 7, values[count];
    values[count - fixed] = 1; // <- out-of-bounds: past the end of a local variable of 28 bytes
}

SCENARIO(global_array_one_past) {
    int *values = host;
    values[N - fixed] = 1; // <- out-of-bounds: past the end of the 256-byte variable `host`
}

SCENARIO(static_array_one_before) {
    static short steps[3];
    host[0] = steps[fixed - 1]; // <- out-of-bounds: before the start of the 6-byte variable `steps`
}

SCENARIO(pinned_array_one_past) {
    pinned[N - fixed] = 1; // <- out-of-bounds: past the end of the 256-byte allocation from scenario.h
}

SCENARIO(no_room_for_the_terminator) {
    char *copy = (char *)malloc(strlen("warp") + fixed);
    strcpy(copy, "warp"); // <- out-of-bounds: strcpy wrote past the end
    free(copy);
}

SCENARIO(name_too_long) {
    char name[8];
    sprintf(name, "%.*s", fixed ? 7 : 200, std::string(200, 'x').c_str()); // <- out-of-bounds: sprintf wrote
    assert(snprintf(name, sizeof name, "%d", 123456789) == 9 && strcmp(name, "1234567") == 0);
}

SCENARIO(library_writes_past_the_end) {
    char *word = (char *)malloc(4 + fixed); // <- out-of-bounds: A library function wrote
    stpcpy(word, "warp");
    free(word); // <- other
}

SCENARIO(vector_only_reserved) {
    std::vector<int> values;
    if (fixed) values.resize(N);
    else values.reserve(N);
    values[0] = 1; // <- out-of-bounds: reserve makes room
}

SCENARIO(vector_indexed_at_its_size) {
    std::vector<int> values;
    for (int i = 0; i < 4; i++) values.push_back(i);
    values.pop_back();
    host[0] = values[values.size() - fixed]; // <- out-of-bounds: Its elements take 12 bytes
}

SCENARIO(download_into_a_reserved_vector) {
    std::vector<int> values(fixed ? N : 0);
    values.reserve(N);
    cudaMemcpy(values.data(), a, BYTES, D2H); // <- out-of-bounds: cudaMemcpy wrote past the last element
}

SCENARIO(read_after_free) {
    int *values = (int *)calloc(1 << 20, sizeof(int));
    if (!fixed) free(values); // <- other
    host[0] = values[1 << 19]; // <- use-after-free: which was freed at heap.cu
    free(values);
}

SCENARIO(pointer_into_a_vector_that_grew) {
    std::vector<int> values(N);
    const int *start = values.data();
    values.push_back(1);
    cudaMemcpy(a, fixed ? values.data() : start, BYTES, H2D); // <- use-after-free: cudaMemcpy read
}

SCENARIO(array_of_an_ended_block) {
    int *values = host;
    if (!fixed) {
        int zeros[N] = {0};
        values = zeros;
    }
    cudaMemcpy(a, values, BYTES, H2D); // <- use-after-free: `zeros` from line
}

static void point_at_a_local(int **pointer) {
    int zeros[N] = {0};
    *pointer = fixed ? host : zeros;
}

SCENARIO(array_of_a_function_that_returned) {
    int *values;
    point_at_a_local(&values);
    cudaMemcpy(a, values, BYTES, H2D); // <- use-after-free: no longer exists
}

SCENARIO(freed_twice) {
    int *values = ints(N);
    if (!fixed) free(values); // <- other
    free(values); // <- bad-free: already freed at
}

SCENARIO(new_array_given_to_delete) {
    std::string *names = new std::string[2];
    if (fixed) delete[] names;
    else delete names; // <- bad-free: came from new[]
}

SCENARIO(malloc_given_to_delete) {
    int *values = fixed ? new int[N] : ints(N);
    delete[] values; // <- bad-free: Use free.
}

SCENARIO(malloc_given_to_cuda_free) {
    int *values = ints(N);
    if (fixed) free(values);
    else cudaFreeHost(values); // <- bad-free: freed with free
}

SCENARIO(free_of_a_moved_host_pointer) {
    free(ints(N) + (fixed ? 0 : 4)); // <- bad-free: byte 16
}

SCENARIO(free_of_a_local_array) {
    int few[4], *values = fixed ? NULL : few;
    free(values); // <- bad-free: a local variable
}

SCENARIO(rows_of_a_freed_table) {
    int **rows = new int *[3];
    for (int row = 0; row < 3; row++) rows[row] = new int[N]; // <- leak: 3 host allocations made here, 768 bytes
    for (int row = 0; row < 3 && fixed; row++) delete[] rows[row];
    delete[] rows;
}

SCENARIO(kept_to_the_end) {
    static std::vector<int *> kept;
    static thread_local char *name;
    static int *middle = ints(N) + N / 2;
    int *own = ints(N);
    name = strdup("warp");
    setvbuf(fopen("/dev/null", "w"), (char *)ints(N), _IOFBF, BYTES);
    cudaDeviceReset();
    exit(!own || !middle);
}

__global__ void thrice(int *values) {
    values[threadIdx.x] *= 3; // <- uninitialized: Thread 63 read
}

SCENARIO(upload_with_the_last_element_unset) {
    int *values = new int[N];
    count_up(values, N - !fixed);
    cudaMemcpy(a, values, BYTES, H2D);
    delete[] values;
    thrice<<<1, N>>>(a);
}

__global__ void halve(float *values) {
    values[threadIdx.x] /= 2; // <- uninitialized: copied from the host
}

SCENARIO(upload_of_an_unset_local_array) {
    float values[N];
    for (int i = 0; i < N - !fixed; i++) values[i] = i;
    cudaMemcpy(a, values, BYTES, H2D);
    halve<<<1, N>>>((float *)a);
}

__global__ void count_threads(int *count) {
    atomicAdd(count, 1); // <- uninitialized: copied from the host
}

SCENARIO(upload_of_an_unset_counter) {
    int count;
    if (fixed) count = 0;
    cudaMemcpy(a, &count, sizeof count, H2D);
    count_threads<<<1, N>>>(a);
}

__global__ void accumulate(int *sums) {
    sums[threadIdx.x] += 1; // <- uninitialized: copied from the host
}

SCENARIO(upload_of_unset_pinned_memory) {
    int *sums;
    cudaMallocHost(&sums, BYTES);
    memset(sums, 0, fixed ? BYTES : N);
    cudaMemcpyAsync(a, sums, BYTES, H2D, first);
    accumulate<<<1, N, 0, first>>>(a);
    cudaFreeHost(sums);
}

SCENARIO(managed_tail_never_computed) {
    int *values;
    cudaMallocManaged(&values, BYTES); // <- other
    fill<<<1, N - !fixed>>>(values, 1);
    cudaDeviceSynchronize();
    for (int i = 0; i < N; i++) host[0] += values[i]; // <- uninitialized: read byte 252
    cudaFree(values);
}

__global__ void pass_on(int *to, const int *from) {
    to[threadIdx.x] = from[threadIdx.x]; // <- uninitialized: Thread 32 read
}

SCENARIO(partly_filled_buffer_passed_on) {
    int *values = ints(N), *shared;
    count_up(values, N / 2);
    cudaMemcpy(a, values, BYTES, H2D);
    cudaMemcpy(host, a, BYTES, D2H);
    assert(memcmp(host, values, BYTES) == 0);
    cudaMallocManaged(&shared, BYTES);
    pass_on<<<1, N>>>(shared, a);
    pass_on<<<1, N>>>(b, shared);
    cudaMemcpy(values, b, BYTES, D2H);
    for (int i = 0; i < N / 2 + !fixed; i++) host[0] += values[i]; // <- other
    cudaFree(shared);
    free(values);
}

struct Graded {
    unsigned char grade;
    int points;
};
__global__ void award(Graded *items) { items[threadIdx.x].points = items[threadIdx.x].grade + 1; }
__global__ void regrade(Graded *items) { items[threadIdx.x].grade = threadIdx.x; }

SCENARIO(every_byte_value_beside_padding) {
    Graded *items = new Graded[256], *shared;
    cudaMallocManaged(&shared, 256 * sizeof *shared);
    for (int i = 0; i < 256; i++) memccpy(&items[i].grade, &i, 0, 1); // a write that no check sees
    cudaMemcpy(shared, items, 256 * sizeof *shared, H2D);
    award<<<1, 256>>>(shared);
    cudaFree(shared);
    cudaMallocManaged(&shared, 256 * sizeof *shared);
    regrade<<<1, 256>>>(shared);
    cudaDeviceSynchronize();
    for (int i = 0; i < 256; i++) assert(shared[i].grade == i);
    cudaFree(shared);
    delete[] items;
}

SCENARIO(values_that_look_unset) {
    int parents[10] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    unsigned masks[N], sentinels[N], scanned[N];
    for (unsigned &mask : masks) mask = 0xaaaaaaaa;
    memset(sentinels, 0xaa, sizeof sentinels);
    for (unsigned &value : scanned) memccpy(&value, "\7\0\0", 1, sizeof value);
    for (const unsigned *values : {masks, sentinels, scanned}) {
        cudaMemcpy(a, values, BYTES, H2D);
        cudaMemcpy(a, parents, sizeof parents, H2D);
        add_one<<<1, N>>>(b, a);
    }
    cudaMemcpy(host, b, BYTES, D2H);
    assert(host[0] == 0 && host[N - 1] == 8 && masks[0] == 0xaaaaaaaa && sentinels[N - 1] == 0xaaaaaaaa);
}

SCENARIO(host_adds_to_unset_counts) {
    int *counts = fixed ? (int *)calloc(N, sizeof(int)) : ints(N);
    counts[0] += 1000000; // <- uninitialized: or use calloc
    free(counts);
}

SCENARIO(host_divides_by_zero) {
    int threads = N / fixed; // <- bad-arithmetic: divided an integer by zero
    fill<<<1, threads>>>(a, 1);
}

SCENARIO(product_and_shift_too_wide) {
    int side = 50000, bits = 32;
    size_t cells = fixed ? (size_t)side * side : side * side; // <- bad-arithmetic: 50000 * 50000
    size_t mask = fixed ? 1ULL << bits : 1U << bits; // <- bad-arithmetic: 32 bits by 32
    unsigned hash = UINT_MAX * (unsigned)side + (1 << (bits - 1));
    printf("%zu %zu %u\n", cells, mask, hash);
}

static jmp_buf way_out;

static void leave(int depth, bool throws) {
    char buffer[40] = {0};
    if (depth) leave(depth - 1, throws);
    else if (throws) std::string(buffer).substr(1);
    else longjmp(way_out, 1);
}

static void use_the_stack(void) {
    char large[4096];
    memset(large, 0, sizeof large);
}

SCENARIO(frames_left_without_returning) {
    if (!setjmp(way_out)) leave(9, false);
    use_the_stack();
    try {
        leave(9, true);
    } catch (const std::exception &) {
        use_the_stack();
    }
    try {
        delete[] new char[(size_t)1 << 60 >> fixed];
        assert(false);
    } catch (const std::bad_alloc &) {
    }
}

static void *churn(void *values) {
    for (int round = 0; round < 200; round++) free(realloc(ints(round), 100 * round + 1));
    free(values);
    return ints(N);
}

SCENARIO(threads_and_children_share_the_heap) {
    pthread_t threads[3];
    for (pthread_t &thread : threads) pthread_create(&thread, NULL, churn, ints(N));
    pid_t child = fork();
    if (!child) _exit(!churn(NULL));
    void *result;
    for (pthread_t thread : threads) pthread_join(thread, &result), free(result);
    int status;
    assert(waitpid(child, &status, 0) == child && status == 0);
}

SCENARIO(scans_past_an_array) {
    float values[2], *next = values;
    char word[4];
    short small;
    int used;
    assert(sscanf("1% abc ]x 7", "%*d%% %3s %*[]x] %hd%n", word, &small, &used) == 2 && used == 11);
    sscanf(fixed ? "1 2" : "1 2 3", "%f %f %f", next, next + 1, next + 2); // <- out-of-bounds: sscanf wrote past the end
}

SCENARIO(extracts_past_an_array) {
    std::istringstream text(fixed ? "1 2" : "1 2 3");
    float values[2], *next = values;
    while (text >> *next) next++; // <- out-of-bounds: past the end of the 8-byte local variable `values`
}

SCENARIO(every_way_to_allocate) {
    struct alignas(256) Wide {
        char byte;
    } *wide = new Wide[3];
    assert((size_t)wide % 256 == 0);
    delete[] wide;
    delete new (std::nothrow) int;
    free(malloc(0));
    int *grown = NULL;
    for (int count = 1; count <= 5000; count++) (grown = (int *)realloc(grown, count * sizeof(int)))[count - 1] = count;
    assert(grown[0] == 1 && grown[4998] == 4999 && !calloc(SIZE_MAX / 2, 4));
    free(grown);
    std::vector<char> empty, bytes(3);
    cudaMemcpy(a, &empty[0], 0, H2D);
    bytes.insert(bytes.begin(), 6, 'x');
    bytes.erase(bytes.begin(), bytes.begin() + 2);
    bytes.shrink_to_fit();
    cudaMemcpy(a, bytes.data(), bytes.size(), H2D);
}
