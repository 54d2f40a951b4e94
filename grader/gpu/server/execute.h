// Runs a queued launch on the engine, and puts its findings and counts in the report.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

// Returns how long it took.
Nanoseconds run_launch(Process *process, const Work *work);
