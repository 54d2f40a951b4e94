// The ways in which a host waits without a CUDA call that says so.
#pragma once
#include "gpu/server/process.h"

// Checks what host code touched since its last request. If it keeps reading the address `polled`, it is waiting for the
// stream that writes there. 0 means that it does not.
void host_catch_up(Process *process, uint64_t polled);
// A host that waits for a callback, on a flag or a condition variable, has waited for all that came before it too.
void host_await_callbacks(Process *process);
