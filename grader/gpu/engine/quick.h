// Whole-warp forms of the scalar functions that kernels use most. They leave every awkward lane to the exact one.
#pragma once
#include "gpu/engine/machine.h"

// Returns the lanes that it did.
Lanes compute_quickly(const Step *step);
