// Pinned and managed memory, which lies in the file that the process maps too. Host code faults in the gap after each
// allocation, and in memory that was freed.
#pragma once
#include "gpu/server/process.h"

typedef struct Arena {
    uint64_t address; // where the process has it
    uint64_t next;    // the offset to allocate from
} Arena;

// Sets the address and storage of an allocation to be. Returns false if there is no room for its size.
bool arena_place(Process *process, Allocation *wanted);
bool arena_holds(const Process *process, const Allocation *memory);
// Takes its pages away from the process.
void arena_release(Process *process, const Allocation *memory);
// Returns the last allocation that held `address` or lay near it, or NULL.
const Allocation *arena_nearest(const Process *process, uint64_t address);
