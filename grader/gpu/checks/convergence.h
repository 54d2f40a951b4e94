// Barriers and warp operations that the wrong threads reach, and launches that would never end.
#pragma once
#include "gpu/engine/machine.h"

// For two groups of one block that wait at barriers on different lines.
void check_same_barrier(const Step *one, const Step *other);
// For a barrier that lets go although some threads have ended.
void report_absent_from_barrier(const Step *barrier);
// For a warp operation whose mask differs from the lanes that came to it.
void check_mask(const Step *step, Lanes mask);

// Every thread of the block waits at a barrier or a warp operation.
void stop_deadlock(Run *run, Block *block);
// Every resident block polls memory that nothing changes.
void stop_waiting(Run *run, uint64_t blocks_not_started);
void stop_endless(const Step *step);
