// Stops the program at an access to forbidden memory, and says which allocation or variable it missed.
#pragma once
#include "gpu/protocol/host_notes.h"
#include <stdbool.h>
#include <stddef.h>

enum { DEAD_FRAMES_BYTES = 1 << 20 }; // how far below the stack's end a pointer is still recognized

// `frame` is that of the function which the program called, and `function` its name, or NULL if that would not help.
void warpbook_check(uint64_t address, uint64_t bytes, bool writes, const char *function, const void *frame);
// Leaves `object` as it is if nothing is known.
void warpbook_describe(uint64_t address, HostObject *object);
// Makes new pinned or managed memory ready for use, or takes it out of use.
void warpbook_begin_shared(uint64_t address, uint64_t bytes);
void warpbook_end_shared(uint64_t address, uint64_t bytes);
