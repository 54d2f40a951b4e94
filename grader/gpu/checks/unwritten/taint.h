// Unwritten values in registers. The label of a value's tag is its Taint, and the bits are those that are unknown.
#pragma once
#include "gpu/checks/shadows.h"
#include "gpu/checks/unwritten/origins.h"

typedef struct {
    Shadows shadows;
    Origins origins;
} Taints;

// Reports the plane's value if it is tainted in any of these lanes.
void taint_use(Taints *taints, const Step *step, PlaneId plane, Lanes lanes);
// These follow the events of the same names.
void taint_instruction(Taints *taints, const Step *step);
void taint_undefined(Taints *taints, const Step *step);
void taint_meeting(Taints *taints, const Meeting *meeting);
