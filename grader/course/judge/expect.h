// Compares what came back with what was expected. trial.h has the rest.
#pragma once
#include "course/judge/trial_state.h"

// That inputs are unchanged, and that nothing was written next to an array.
void check_arrays_respected(Trial *trial);
