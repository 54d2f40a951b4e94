// Calls of device functions, and returns from them or from the kernel.
#pragma once
#include "gpu/engine/machine.h"

void execute_call(const Step *step, Path *path);
void execute_return(const Step *step, Path *path);

// For a return.
INLINE bool ends_threads(const Step *step) { return step->in->variant || !step->frame->caller; }
