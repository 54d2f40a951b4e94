// The log, in the mailbox, of what host code touched in pinned or managed memory while work was in flight.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// Hold the lock. Tells the virtual GPU when the log is full, or when the host keeps reading one address.
void warpbook_log_touch(uint64_t address, uint64_t bytes, bool writes, const void *caller);
