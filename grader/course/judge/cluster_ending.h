// Says in plain words how the ranks ended, when it was not together.
#pragma once
#include "course/judge/cluster_state.h"

// Fails the case if the ranks did not end together. Returns whether they did.
bool cluster_check_ending(Trial *trial);
