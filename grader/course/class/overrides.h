// The instructor's own marks, which take the place of the grader's.
#pragma once
#include "course/class/store.h"

// Reads the class's file of overrides into {ID: {EXERCISE: {"points", "reason"}}}. Dies at the first wrong row.
json_t *overrides_read(const Class *class);
