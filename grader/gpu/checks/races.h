// Races: two threads of a launch touch one place, one of them writes, and nothing orders the two.
#pragma once
#include "gpu/checks/ordering.h"

// Call at the start of a launch.
void find_written_allocations(const Run *run);
// Call before each access to shared or global memory.
void check_races(const Access *access);

// Brings a region's tables up to date.
void enter_pending_reads(const Step *step, Region *region);

// conflicts.c
// Judges one lane's access against an earlier one to the same cell that may not be ordered before it.
void judge_conflict(const Access *access, unsigned lane, AccessSort sort, Stamp mine, Stamp earlier);
