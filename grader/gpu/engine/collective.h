// Shuffles, votes, matches, reductions and __syncwarp. The lanes that a mask names wait for each other, unless they
// have ended. They may wait at different instructions, as long as the operation and the mask are the same.
#pragma once
#include "gpu/engine/machine.h"

enum { MASK_INPUT, VALUE_INPUT, LANE_INPUT = 3, CLAMP_INPUT };

// Lets the lanes go on that need wait no longer, and returns whether there were any.
bool collectives_release(Run *run, Warp *warp);
// Returns the lane that a shuffle reads from, or -1 if that falls outside the segment and it keeps its own value.
int shuffle_source(const Step *step, int lane);
