// Says in plain words how a program ended, when it was not by returning.
#pragma once
#include "course/judge/trial_state.h"

// Fails the case unless the program ended as it should. Returns whether it did.
bool check_ending(Trial *trial);
