// From a warp's addresses to regions and offsets.
#pragma once
#include "gpu/engine/machine.h"

typedef struct {
    const uint32_t *low, *high;
    uint64_t displacement;
} Addresses;

// Finds the region that the first of the `pending` lanes touches, and takes out of `pending` every lane that is within
// it. Lanes that miss are told to the observers and taken out too. Returns false when there are no more.
bool next_access(Access *access, const Addresses *addresses, Lanes *pending);
