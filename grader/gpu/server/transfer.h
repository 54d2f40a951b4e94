// Moves the bytes of copies and sets. Those that the host can see pass through the mailbox's window, a piece at a time.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

// These return how long the work took.
Nanoseconds run_copy(Process *process, const Work *work);
Nanoseconds run_set(Process *process, const Work *work);
