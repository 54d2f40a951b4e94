// Frames and stacks. A frame that ends is kept for the function's next call, with its constants in place.
#pragma once
#include "gpu/engine/machine.h"

// Returns NULL, having stopped the run, if there is no room.
Frame *frame_enter(Run *run, Warp *warp, Function *function, const Step *caller, Lanes lanes);
// Takes lanes out of a frame, which ends with its last lane.
void frame_leave(Run *run, Frame *frame, Lanes lanes);
void frames_free(Run *run);
