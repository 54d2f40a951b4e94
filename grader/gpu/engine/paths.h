// The paths of one warp: how its lanes part and meet again, and whether they are only waiting for memory to change.
#pragma once
#include "gpu/engine/machine.h"

// Gives some of a path's lanes a path of their own, in the same state.
Path *path_split(Warp *warp, Path *path, Lanes lanes);
void path_remove(Warp *warp, Path *path);
// Joins the paths that have met, and returns the one to run, or NULL. `stop` is where it would meet another.
Path *choose_path(Warp *warp, const Instruction **stop);
// Tells the scheduler that a thread read `value` at `address` in a way that a waiting loop would.
void note_poll(const Step *step, uint64_t address, uint64_t value);
