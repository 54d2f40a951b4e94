// Races: two threads of a launch touch one place, one of them writes, and nothing orders the two.
#pragma once
#include "gpu/engine/machine.h"

// Whether the launch that has just ended had an error of this kind in shared memory.
bool raced_in_shared_memory(const Run *run);
