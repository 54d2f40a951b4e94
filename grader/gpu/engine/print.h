// printf in a kernel. Its arguments lie in a buffer, each at a multiple of its size. The pattern is untrusted, so each
// conversion is taken apart and rebuilt before the C library sees it.
#pragma once
#include "gpu/engine/machine.h"

// Returns what printf returns on a GPU.
int device_printf(const Step *step, unsigned lane, uint64_t pattern, uint64_t arguments);
