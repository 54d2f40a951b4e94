// Takes one case from its start to its result, by calling the exercise's judge.
#pragma once
#include "course/judge/trial_state.h"

// Runs the exercise's judge on one case, and fills in trial->result.
void trial_conduct(Trial *trial, const char *judge_library);
