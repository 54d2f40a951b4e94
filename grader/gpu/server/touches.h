// Reads the mailbox's log of what host code touched in pinned or managed memory while work was in flight.
#pragma once
#include "gpu/server/process.h"

// Passes the log to the process's Hazards, and empties it. Reads of `polled`, an address that the host keeps reading
// or 0, are left out. Returns false if the log was empty.
bool touches_read(Process *process, uint64_t polled);
