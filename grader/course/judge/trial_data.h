// A trial's arrays, and the data that goes into them. trial.h has the rest.
#pragma once
#include "course/judge/trial_state.h"

size_t element_size(Element element);
TrialArray *trial_find_array(Trial *trial, const void *data);
// Returns "out[7]", or "out[7] (row 1, column 2)".
char *array_element_name(const TrialArray *array, size_t index);
// Four bytes that are NaN alone as a float, and twice over as a double.
enum { POISON = 0x7ff5a5a5 };
