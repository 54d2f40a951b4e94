// Runs a finished launch again, from the memory that it began with. It works on copies, and nobody hears what it
// prints.
#pragma once
#include "gpu/checks/races/snapshot.h"

// Two replays have the same outcome if they end alike, print alike, and leave the same values in the same places.
typedef uint64_t Outcome;

bool can_replay(const Run *run, const Snapshot *snapshot);
// `observer` follows the replay with the state `self`. If it pauses the replay, that is given up.
Outcome replay(const Run *run, const Snapshot *snapshot, const Observer *observer, void *self);
