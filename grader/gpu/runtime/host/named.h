// Arrays that last as long as the program: its global and static variables, and those that its caller hands it.
#pragma once
#include "gpu/protocol/host_notes.h"
#include <stdbool.h>
#include <stddef.h>

// For code that calls the program's: forbids `margin` bytes on each side of an array. It starts on a multiple of 8,
// and `name` must last.
void warpbook_guard_array(const char *name, const void *array, size_t bytes, size_t margin);
void warpbook_unguard_arrays(void);
// Describes the nearest. Returns false if the address is not in one or in its zones.
bool warpbook_describe_named(uint64_t address, HostObject *object);
