// An optimizer deletes mistakes, so a program that is profiled brings both builds of its kernels. Each launch is first
// rehearsed: the checked build runs for the checkers alone, and what it stored is then put back. The optimized build
// runs after it, for the results and the counts.
#pragma once
#include "gpu/engine/launch.h"

// Returns false if the launch's kernel has no checked twin. Otherwise fills in `rehearsal`, and takes the checkers off
// `launch`, but for the one that explains a fault.
bool rehearsal_plan(Observers *observers, Launch *launch, Launch *rehearsal);
// Call when the rehearsal has finished.
void rehearsal_undo(const Observers *observers);
