// Tells an answer that kernels computed from one that the host did. docs/grading.md says how far this goes.
#pragma once
#include "course/judge/trial_state.h"

// That an array which is right was made on the device, as the exercise's work asks.
bool check_device_work(Trial *trial, const TrialArray *array);
