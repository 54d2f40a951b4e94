// Judges racing reads by what came of them. A read is harmless if its value is never used, or if it only decides
// something and the launch has the same outcome whichever value it sees. Replays show which.
#pragma once
#include "gpu/checks/races/conflicts.h"
#include "gpu/checks/races/snapshot.h"

// How an earlier launch's race was judged. A program may launch one kernel thousands of times.
typedef struct {
    const Place *read, *write;
    Harm harm;
    uint64_t launches; // that have had this race
} Precedent;

typedef struct {
    Precedent *items;
    size_t count;
} Precedents;

// Call when the launch has ended. Leaves no race in doubt.
void judge_reads(Conflicts *conflicts, Precedents *precedents, const Run *run, const Snapshot *snapshot);
