// How unwritten values pass between memory and registers: a load turns marks into taint, and a store does the opposite.
#pragma once
#include "gpu/checks/unwritten/marks.h"
#include "gpu/checks/unwritten/taint.h"

// Each takes the marks of the access's region.
void taint_load(Taints *taints, Marks *marks, const Access *access);
void taint_store(Taints *taints, Marks *marks, const Access *access);
void taint_atomic(Taints *taints, Marks *marks, const Access *access);
// Reports the bytes that one lane reads, if they are unwritten.
void taint_use_memory(Taints *taints, Marks *marks, const Access *access, unsigned lane);
