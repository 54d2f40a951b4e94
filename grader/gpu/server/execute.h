// Runs a queued launch on the engine, and passes what it sees to the report, to hazards.c and to the program.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

// Returns how long it took.
Nanoseconds run_launch(Process *process, const Work *work);
