// PTX gives an array only its size in bytes. But the compiler's index checks carry the names of the types that they
// guard, such as 'float[16][17]', and an array's size usually tells which is its own.
#pragma once
#include "gpu/engine/machine.h"

enum { MAX_RANK = 4 };
typedef struct {
    size_t rank, sizes[MAX_RANK];
} ArrayShape;
// Returns the dimensions of a declared array of `count` elements; the rank is 0 if there are several choices.
ArrayShape guess_shape(const Run *run, size_t count);
