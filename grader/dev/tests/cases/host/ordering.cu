// Missing synchronization, and correct programs that look like it.
#include "scenario.h"
#include <atomic>
#include <thread>
#include <unistd.h>

__managed__ int total = 7;
__constant__ int factor;
__global__ void count(int *counter) { atomicAdd(counter, 1); }
__global__ void fill_every_other(int *to, int first) { to[2 * threadIdx.x + first] = first; }

SCENARIO(host_reads_managed_result) {
    fill<<<1, N>>>(managed, 3); // <- other
    if (fixed) cudaDeviceSynchronize();
    int sum = managed[0]; // <- missing-sync: the host reads byte 0
    sum += managed[1];
    assert(sum == (fixed ? 6 : 0));
}

SCENARIO(host_refills_managed_input) {
    add_one<<<1, N>>>(a, managed);
    if (fixed) cudaStreamSynchronize(0);
    for (int i = 5; i < N; i++) managed[i] = i; // <- missing-sync: writes byte 20
}

SCENARIO(host_refills_staging_buffer) {
    for (int round = 0; round < 2; round++) {
        memset(pinned, round, BYTES); // <- missing-sync: may still be reading
        cudaMemcpyAsync(round ? a : b, pinned, BYTES, H2D, first); // <- other
        cudaEventRecord(event, first);
        if (fixed) cudaEventSynchronize(event);
    }
}

SCENARIO(waits_for_the_wrong_stream) {
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first); // <- other
    fill<<<1, N, 0, second>>>(b, 1);
    cudaStreamSynchronize(fixed ? first : second);
    memcpy(host, pinned, BYTES); // <- missing-sync: may still be writing
}

SCENARIO(event_recorded_too_early) {
    if (!fixed) cudaEventRecord(event, first);
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first); // <- other
    if (fixed) cudaEventRecord(event, first);
    cudaEventSynchronize(event);
    host[0] = pinned[N - 1]; // <- missing-sync: byte 252
}

SCENARIO(sleeps_instead_of_waiting) {
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first);
    usleep(2000);
    if (fixed) cudaStreamSynchronize(first);
    host[0] = pinned[0]; // <- missing-sync: cudaStreamSynchronize
}

SCENARIO(asks_once_and_goes_on) {
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first);
    while (cudaStreamQuery(first) == cudaErrorNotReady && fixed) continue;
    host[0] = pinned[0]; // <- missing-sync: the host reads
}

SCENARIO(copy_in_another_stream) {
    fill<<<1, N, 0, first>>>(a, 1); // <- other
    cudaEventRecord(event, first);
    if (fixed) cudaStreamWaitEvent(second, event);
    cudaMemcpyAsync(pinned, a, BYTES, D2H, second); // <- missing-sync: kernel `fill` in stream 1
}

SCENARIO(wait_queued_before_the_record) {
    if (!fixed) cudaStreamWaitEvent(second, event);
    cudaMemsetAsync(a, 1, BYTES, first); // <- other
    cudaEventRecord(event, first);
    if (fixed) cudaStreamWaitEvent(second, event);
    cudaMemcpyAsync(b, a, BYTES, D2D, second); // <- missing-sync: a memset in stream 1
}

SCENARIO(non_blocking_stream_and_plain_copy) {
    fill<<<1, N, 0, fixed ? first : apart>>>(a, 1);
    cudaMemcpy(host, a, BYTES, D2H); // <- missing-sync: non-blocking
}

SCENARIO(memset_does_not_wait) {
    cudaMemset(a, 1, BYTES); // <- other
    if (fixed) cudaDeviceSynchronize();
    cudaMemcpyAsync(pinned, a, BYTES, D2H, apart); // <- missing-sync: default stream
}

SCENARIO(streams_share_one_buffer) {
    for (int chunk = 0; chunk < 2; chunk++) {
        cudaStream_t stream = chunk ? second : first;
        int *buffer = fixed ? a + chunk * N / 2 : a;
        cudaMemcpyAsync(buffer, pinned + chunk * N / 2, BYTES / 2, H2D, stream); // <- missing-sync: stream 2
        add_one<<<1, N / 2, 0, stream>>>(buffer, buffer);
        cudaMemcpyAsync(pinned + chunk * N / 2, buffer, BYTES / 2, D2H, stream);
    }
}

__global__ void scale(int *values) { values[threadIdx.x] *= factor; }

SCENARIO(constant_changed_under_a_kernel) {
    scale<<<1, N, 0, first>>>(a);
    cudaMemcpyToSymbolAsync(factor, pinned, sizeof(int), 0, H2D, fixed ? first : second); // <- missing-sync: `factor`
}

SCENARIO(chunks_overlap_by_one) {
    cudaMemsetAsync(a, 0, BYTES / 2 + !fixed, first); // <- other
    cudaMemsetAsync(a + N / 2, 1, BYTES / 2, second); // <- missing-sync: byte 128
}

SCENARIO(registered_memory_read_early) {
    cudaHostRegister(host, BYTES, 0);
    fill<<<1, N, 0, first>>>(a, 4);
    cudaMemcpyAsync(host, a, BYTES, D2H, first); // <- other
    if (fixed) cudaStreamSynchronize(first);
    assert(host[3] == (fixed ? 4 : 0)); // <- missing-sync: byte 12
    cudaHostUnregister(host);
}

__global__ void add_to_total(void) { atomicAdd(&total, 1); }

SCENARIO(managed_variable_read_early) {
    total++;
    add_to_total<<<1, N>>>();
    if (fixed) cudaDeviceSynchronize();
    assert(total == (fixed ? 8 + N : 8)); // <- missing-sync: `total`
}

SCENARIO(time_asked_too_early) {
    float milliseconds = 0;
    cudaEventRecord(event);
    fill<<<1, N>>>(a, 1);
    cudaEventRecord(later); // <- other
    if (fixed) cudaEventSynchronize(later);
    cudaEventElapsedTime(&milliseconds, event, later); // <- missing-sync: cudaEventSynchronize
    assert((milliseconds > 0) == fixed);
}

__global__ void greet(void) { printf("hello\n"); }

SCENARIO(ends_before_the_kernel_prints) {
    cudaDeviceReset();
    greet<<<1, 1>>>(); // <- missing-sync: what it printed was lost
    if (fixed) cudaDeviceSynchronize();
    exit(0);
}

static void read_pinned(void *) {
    host[0] = pinned[0]; // <- missing-sync: a callback in stream 2
}

SCENARIO(callback_in_another_stream) {
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first);
    cudaLaunchHostFunc(fixed ? first : second, read_pinned, NULL);
}

SCENARIO(other_card_not_waited_for) {
    fill<<<1, N>>>(managed, 1);
    cudaSetDevice(fixed ? 0 : 1);
    cudaDeviceSynchronize();
    host[0] = managed[0]; // <- missing-sync: kernel `fill`
}

SCENARIO(freed_in_another_stream) {
    int *scratch;
    cudaMallocAsync(&scratch, BYTES, first);
    fill<<<1, N, 0, first>>>(scratch, 1);
    cudaMemcpyAsync(a, scratch, BYTES, D2D, first);
    cudaFreeAsync(scratch, fixed ? first : second); // <- missing-sync: frees
}

SCENARIO(plain_free_of_stream_ordered_memory) {
    int *scratch;
    cudaMallocAsync(&scratch, BYTES, first);
    cudaMemcpyAsync(scratch, a, BYTES, D2D, first);
    add_one<<<1, N, 0, first>>>(b, scratch); // <- other
    cudaEventRecord(event, first);
    if (fixed) cudaEventSynchronize(event);
    fill<<<1, N, 0, first>>>(a, 1);
    cudaFree(scratch); // <- missing-sync: cudaFree does not wait
}

SCENARIO(plain_free_of_unused_stream_ordered_memory_is_no_wait) {
    int *scratch;
    cudaMallocAsync(&scratch, BYTES, first);
    assert(cudaStreamQuery(first) == cudaSuccess);
    cudaFree(scratch);
    fixed ? cudaMalloc(&scratch, BYTES) : cudaMallocAsync(&scratch, BYTES, second);
    fill<<<1, N, 0, first>>>(pinned, 1);
    cudaFree(scratch);
    host[0] = pinned[0]; // <- missing-sync: the host reads
}

SCENARIO(used_before_its_stream_allocates_it) {
    int *scratch;
    cudaMallocAsync(&scratch, BYTES, first); // <- other
    cudaEventRecord(event, first);
    if (fixed) cudaStreamWaitEvent(second, event);
    cudaMemsetAsync(scratch, 0, BYTES, second); // <- missing-sync: may still be allocating
    cudaFreeAsync(scratch, second);
}

SCENARIO(upload_before_a_new_non_blocking_stream) {
    cudaStream_t stream;
    cudaMemcpy(a, host, BYTES, H2D); // <- other
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaEventRecord(event);
    if (fixed) cudaStreamWaitEvent(stream, event);
    add_one<<<1, N, 0, stream>>>(b, a); // <- missing-sync: before its last bytes reach the device
}

SCENARIO(uploads_that_are_known_to_have_arrived) {
    cudaMemcpy(a, pinned, BYTES, H2D);
    add_one<<<1, N, 0, apart>>>(b, a);
    cudaStreamSynchronize(apart);
    cudaMemcpy(a, host, BYTES, H2D);
    add_one<<<1, N, 0, first>>>(b, a);
    cudaStreamSynchronize(first);
    add_one<<<1, N, 0, apart>>>(b, a);
    cudaStreamSynchronize(apart);
    cudaMemcpy2D(a, 16, host, 8, 8, 16, H2D);
    cudaMemset2DAsync(a + 2, 16, 0, 8, 16, apart);
    assert(cudaStreamQuery(0) == cudaSuccess);
    add_one<<<1, N, 0, apart>>>(b, a);
}

SCENARIO(everyone_raises_one_flag) {
    fill<<<1, 1, 0, first>>>(managed, 1);
    fill<<<1, 1, 0, second>>>(managed, 1);
    managed[0] = fixed ? 1 : 2; // <- missing-sync: the host writes
}

__global__ void count_with_the_host(int *counter) { atomicAdd_system(counter, 1); }

SCENARIO(host_seeds_a_compare_and_swap) {
    count_with_the_host<<<1, N, 0, first>>>(managed);
    int seen = *managed; // <- missing-sync: the host reads
    while (fixed && !__atomic_compare_exchange_n(managed, &seen, seen + 5, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
        continue;
    cudaStreamSynchronize(first);
    assert(*managed == N + 5 * fixed);
}

SCENARIO(device_wide_atomic_meets_the_hosts) {
    (fixed ? count_with_the_host : count)<<<1, N, 0, first>>>(pinned);
    int seen = *pinned; // <- missing-sync: kernel `count`
    __sync_val_compare_and_swap(pinned, seen, seen + 1);
}

SCENARIO(mistake_after_many_launches) {
    for (int i = 0; i < 20000; i++) count<<<1, 1, 0, first>>>(a);
    cudaMemcpyAsync(pinned, a, sizeof(int), D2H, fixed ? first : second); // <- missing-sync: kernel `count`
}

SCENARIO(default_stream_orders_blocking_ones) {
    fill<<<1, N, 0, first>>>(a, 1);
    add_one<<<1, N>>>(b, a);
    add_one<<<1, N, 0, second>>>(managed, b);
    cudaStreamSynchronize(second);
    assert(managed[9] == 3);
}

SCENARIO(blocking_copy_waits_for_earlier_work) {
    fill<<<1, N, 0, first>>>(managed, 2);
    cudaMemcpy(host, a, sizeof(int), D2H);
    assert(managed[0] == 2);
}

SCENARIO(free_waits) {
    fill<<<1, N, 0, apart>>>(pinned, 2);
    cudaFree(b);
    b = NULL;
    assert(pinned[0] == 2);
}

SCENARIO(streams_only_read_or_use_atomics) {
    add_one<<<1, N, 0, first>>>(b, pinned);
    add_one<<<1, N, 0, second>>>(managed, pinned);
    count<<<1, N, 0, first>>>(a);
    count<<<1, N, 0, second>>>(a);
    assert(pinned[0] == 0);
    cudaMemcpy(host, a, sizeof(int), D2H);
    assert(host[0] == 2 * N);
}

SCENARIO(streams_interleave_elements) {
    fill_every_other<<<1, N / 2, 0, first>>>(a, 0);
    fill_every_other<<<1, N / 2, 0, second>>>(a, 1);
    cudaMemcpy2DAsync(b, 16, pinned, 16, 8, 16, H2D, first);
    cudaMemcpy2DAsync(b + 2, 16, pinned, 16, 8, 16, H2D, second);
}

SCENARIO(host_works_on_the_other_half) {
    fill<<<1, N / 2>>>(managed, 1);
    for (int i = N / 2; i < N; i++) managed[i] = 2;
    cudaDeviceSynchronize();
    assert(managed[N / 2 - 1] == 1 && managed[N / 2] == 2);
}

SCENARIO(double_buffering) {
    cudaStream_t streams[] = {first, second};
    cudaEvent_t copied[] = {event, later};
    for (int round = 0; round < 40; round++) {
        int side = round % 2, *staging = pinned + side * N / 2, *buffer = a + side * N / 2;
        cudaEventSynchronize(copied[side]);
        for (int i = 0; i < N / 2; i++) staging[i] = round;
        cudaMemcpyAsync(buffer, staging, BYTES / 2, H2D, streams[side]);
        cudaEventRecord(copied[side], streams[side]);
        add_one<<<1, N / 2, 0, streams[side]>>>(buffer, buffer);
    }
    cudaMemcpy(host, a, BYTES, D2H);
    assert(host[0] == 39 && host[N - 1] == 40);
}

SCENARIO(order_through_a_third_stream) {
    fill<<<1, N, 0, first>>>(a, 1);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(apart, event);
    cudaEventRecord(later, apart);
    cudaEventDestroy(event);
    cudaStreamWaitEvent(second, later);
    add_one<<<1, N, 0, second>>>(pinned, a);
    cudaEventRecord(later, second);
    while (cudaEventQuery(later) != cudaSuccess) continue;
    assert(pinned[0] == 2);
}

SCENARIO(pageable_source_reused_at_once) {
    host[0] = 5;
    cudaMemcpyAsync(a, host, BYTES, H2D, first);
    host[0] = 6;
    cudaMemcpyAsync(pinned, a, BYTES, D2H, first);
    cudaStreamSynchronize(first);
    assert(pinned[0] == 5);
}

SCENARIO(host_spins_on_a_mapped_flag) {
    fill<<<1, 1, 0, first>>>(pinned + 1, 9);
    fill<<<1, 1, 0, first>>>(pinned, 1);
    while (!*(volatile int *)pinned) continue;
    assert(pinned[1] == 9);
    fill<<<1, 1, 0, first>>>(pinned + 2, 1);
    while (!*(volatile int *)(pinned + 2)) usleep(100);
}

__global__ void work_until_told(volatile int *signals) {
    while (!signals[0]) continue;
    signals[1] = 100;
}

SCENARIO(host_and_kernel_signal_through_mapped_memory) {
    volatile int *signals = pinned;
    work_until_told<<<1, 1, 0, first>>>(signals);
    signals[0] = 1;
    while (cudaStreamQuery(first) != cudaSuccess) printf("%d%% done\n", signals[1]);
    assert(signals[1] == 100);
}

static std::atomic<bool> called;
static void note_call(void *) { called = true; }

SCENARIO(host_waits_for_a_callback) {
    fill<<<1, N, 0, first>>>(pinned, 3);
    cudaLaunchHostFunc(first, note_call, NULL);
    while (!called) usleep(1000);
    assert(pinned[0] == 3);
}

static void work_alone(int *values) {
    for (int round = 0; round < 50; round++) {
        add_one<<<1, N, 0, cudaStreamPerThread>>>(values, values);
        cudaStreamSynchronize(cudaStreamPerThread);
        assert(values[0] == round + 1);
    }
}

SCENARIO(a_stream_for_each_thread) {
    std::thread other(work_alone, pinned);
    work_alone(managed);
    other.join();
}

SCENARIO(thousands_of_short_lived_streams) {
    for (int i = 0; i < 2500; i++) {
        cudaStream_t stream;
        assert(cudaStreamCreate(&stream) == cudaSuccess);
        count<<<1, 1, 0, stream>>>(a);
        cudaStreamDestroy(stream);
    }
    cudaMemcpy(host, a, sizeof(int), D2H);
    assert(host[0] == 2500);
}

SCENARIO(copy_between_cards) {
    int *there;
    fill<<<1, N>>>(a, 4);
    cudaSetDevice(1);
    cudaMalloc(&there, BYTES);
    cudaMemcpyPeer(there, 1, a, 0, BYTES);
    add_one<<<1, N>>>(there, there);
    cudaDeviceEnablePeerAccess(0, 0);
    add_one<<<1, N>>>(b, there);
    cudaMemcpy(host, b, BYTES, D2H);
    cudaFree(there);
    assert(host[0] == 6);
}
