// What the latest run left: how it ended, what it printed, its calls and its results. trial.h has the rest.
#pragma once
#include "course/judge/trial_state.h"

// Fails the case if the rank's driver reported no such value.
const Slot *trial_result_slot(Trial *trial, int rank, const char *name);
