// Runs one kernel launch to its end, on the calling thread and in a fixed order, with every check on.
#pragma once
#include "gpu/engine/module.h"
#include "gpu/report/counts.h"

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024, MAX_SHARED_BYTES = 256 << 10 };

// Every result but the first comes with an error among the findings.
typedef enum {
    LAUNCH_FINISHED,        // perhaps with findings that hardware would have run through
    LAUNCH_ILLEGAL_ADDRESS, // cudaErrorIllegalAddress
    LAUNCH_MISALIGNED,      // cudaErrorMisalignedAddress
    LAUNCH_TRAPPED,         // cudaErrorLaunchFailure
    LAUNCH_ASSERTED,        // cudaErrorAssert
    LAUNCH_ENDLESS,         // out of steps, or deadlocked: hardware would hang
    LAUNCH_UNSUPPORTED,
    LAUNCH_MEMORY_LIMIT, // the heap's limit on touched memory
} LaunchResult;

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

// One memory instruction of one warp. If its lanes touch several allocations, there is one of these for each.
typedef struct {
    AccessKind kind;
    Allocation *allocation;  // NULL for shared memory
    const char *array;       // the shared array's name, or the allocation's
    unsigned bytes;          // for each lane
    uint32_t lanes;          // a bit for each lane that took part and was in bounds
    const uint64_t *offsets; // for each lane: from the start of the allocation, or of the block's shared memory
    uint64_t block;          // x + grid_x * (y + grid_y * z)
    unsigned warp;           // within the block
    const Place *place;      // the same pointer for the same line, as long as the DeviceCode lasts
    bool is_volatile;
} MemoryEvent;

// What a launch tells its caller as it goes. Any of the functions may be NULL.
typedef struct {
    void *context;
    // Text from printf, or with `is_error` from a failed assert.
    void (*print)(void *context, const char *text, size_t length, bool is_error);
    // Called after each access, so the allocation's storage holds what was stored.
    void (*global_access)(void *context, const MemoryEvent *event);
    void (*shared_access)(void *context, const MemoryEvent *event);
    // Called at the end of a counted launch, once for each line that ran.
    void (*line_counts)(void *context, const Place *place, const Counts *counts);
} LaunchObserver;

typedef struct {
    const Kernel *kernel;
    unsigned grid[3], block[3]; // none is 0; the caller has checked them against the card's limits
    size_t dynamic_shared_bytes;
    const void *parameters; // kernel->parameter_bytes of them
    uint64_t step_limit;    // warp instructions; 0 means no limit
    uint64_t patience;      // warp instructions that may pass with no block ending; 0 means no limit
    uint64_t peer_cards;    // a bit for each other card whose device memory it may touch
    int multiprocessors;    // of the card: bounds how many blocks can wait for each other; 0 means 132
    size_t malloc_limit;    // cudaLimitMallocHeapSize; 0 means 8 MiB
    bool counted;           // fill in all the counts, not only `steps`
    LaunchObserver observer;
} Launch;

// Adds to `findings`, and sets `counts`.
LaunchResult launch_run(const Launch *launch, Findings *findings, Counts *counts);
