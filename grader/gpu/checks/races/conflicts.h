// Decides whether two accesses to one place are a race, a textbook idiom or neither, and words the finding.
#pragma once
#include "gpu/checks/races/ordering.h"

enum { AGREEMENTS = 8 };

// The lanes of one warp that wrote to an address the same value as other threads did, since the last barrier.
typedef struct {
    struct {
        uint64_t address;
        Lanes lanes;
    } latest[AGREEMENTS];
    unsigned count;
} Agreements;

typedef struct {
    LineId lines[2];
    Severity severity;
} KnownRace;

typedef struct {
    Ordering ordering;
    Notes agreements; // of each warp
    KnownRace known[MAX_FINDINGS];
    size_t known_count;
    bool raced_in_shared;
} Conflicts;

// One lane's access, and an earlier one to the same cell that may not be ordered before it.
typedef struct {
    const Access *access;
    unsigned lane;
    AccessSort sort;
    Stamp mine, earlier;
    Stamp last_store; // to that cell, or 0
} Pair;

void judge_conflict(Conflicts *conflicts, const Pair *pair);
