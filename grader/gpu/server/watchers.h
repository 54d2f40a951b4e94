// The server's own observers of a launch. They pass on what it prints, trace its first warp for the report, and tell
// hazards.c, provenance.c and results.c what it touches.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

// Call before each launch.
void watchers_aim(Process *process, const Work *work);
