// Memory traffic, counted as Nsight Compute counts it.
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t requests; // one for each warp that executes an access
    uint64_t cost;     // 32-byte sectors for global memory; bank conflicts for shared memory
    uint64_t ideal;    // the least that `cost` could be for the same bytes
} Traffic;

typedef struct {
    Traffic global_loads, global_stores, shared_loads, shared_stores;
    uint64_t global_atomics, shared_atomics; // one for each thread
    uint64_t barriers, shuffles;             // one for each warp
    uint64_t steps;                          // instructions, one for each warp
} Counts;

void counts_add(Counts *total, const Counts *more);
// The cost of one load or store by one warp. `bytes` is 1, 2, 4, 8 or 16.
Traffic access_traffic(bool shared, bool stores, unsigned bytes, uint32_t lanes, const uint64_t *offsets);
