// Where the program is: the calls in progress, as addresses that the virtual GPU turns into lines.
#pragma once
#include "gpu/protocol/protocol.h"

// Call it before the others.
void warpbook_find_load_bias(void);
void warpbook_capture_stack(Stack *stack);
// In a signal handler: fills in the stack of a crash whose address is set, and what the interrupted frame tells.
void warpbook_capture_crash(Crash *crash);
