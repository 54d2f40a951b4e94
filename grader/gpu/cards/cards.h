// Device profiles: the limits of the cards that the virtual GPU can pose as.
#pragma once
#include <stddef.h>

typedef struct {
    const char *id;   // as --device takes it: "current" (the default), "laptop-2009", "tiny", "workstation-6g"
    const char *name; // as cudaDeviceProp gives it
    int major, minor, multiprocessors;
    int max_threads_per_block, max_block[3], max_grid[3];
    size_t shared_per_block, shared_per_block_optin, memory_bytes;
    size_t context_bytes; // of memory that each process takes by using the card at all
    size_t shared_per_multiprocessor, shared_reserved_per_block;
    int threads_per_multiprocessor, blocks_per_multiprocessor, registers_per_multiprocessor;
    int clock_khz, memory_clock_khz, bus_bits, l2_bytes, copy_engines;
} DeviceProfile;

// Returns the profile with this id, the default for NULL, or NULL if there is none.
const DeviceProfile *profile_find(const char *id);
// Returns the profile at `index`, or NULL past the last.
const DeviceProfile *profile_at(size_t index);
