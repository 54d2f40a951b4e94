// Runs one warp. Of its paths, the one furthest behind goes first, so lanes that part meet again. A path that keeps
// polling memory gives way to the others, as on every card since Volta.
#pragma once
#include "gpu/engine/machine.h"

// Runs a warp until each of its lanes has ended or must wait, and returns whether any waits for memory to change.
// If the run pauses first, its warp_turn stays open, and the next call goes on from there.
bool warp_run(Run *run, Warp *warp);
