// Shuffles, votes, matches, reductions and __syncwarp. The lanes that a mask names wait for each other, unless they
// have ended. They may wait at different instructions, as long as the operation and the mask are the same.
#pragma once
#include "gpu/engine/machine.h"

enum { MASK_INPUT, VALUE_INPUT, LANE_INPUT = 3, CLAMP_INPUT };

// Lets the lanes go on that need wait no longer, and returns whether there were any.
bool collectives_release(Run *run, Warp *warp);

INLINE int lane_to_read(CollectiveKind kind, int lane, uint32_t operand, uint32_t control) {
    int distance = operand % WARP_SIZE, segment = control >> 8 & 31,
        edge = (lane & segment) | (control & 31 & ~segment);
    int up = lane - distance, down = lane + distance, across = lane ^ distance,
        chosen = (lane & segment) | (distance & ~segment);
    int source = kind == SHUFFLE_DOWN ? down : kind == SHUFFLE_XOR ? across : chosen;
    return kind == SHUFFLE_UP ? (up >= edge ? up : -1) : source <= edge ? source : -1;
}

// Returns the lane that a shuffle reads from, or -1 if that falls outside the segment and it keeps its own value.
INLINE int shuffle_source(const Step *step, int lane) {
    return lane_to_read(step->in->variant, lane, input(step, LANE_INPUT)[lane], input(step, CLAMP_INPUT)[lane]);
}
