// Ends a launch that would never end, and says where it is stuck.
#pragma once
#include "gpu/engine/machine.h"

// Every thread of the block waits at a barrier or a warp operation.
void stop_deadlock(Run *run, Block *block);
// Every resident block polls memory that nothing changes.
void stop_waiting(Run *run, uint64_t blocks_not_started);
void stop_endless(const Step *step);
