// Collects the races of a launch: pairs of accesses to one place that nothing orders. Two writes are judged at once, by
// their values. What a racing read does is not known yet, so reads.h judges it when the launch has ended.
#pragma once
#include "gpu/checks/races/ordering.h"
#include "gpu/engine/wording.h"

typedef enum {
    HARM_NONE,       // volatile accesses that wait for a flag: no finding
    HARM_SAME_VALUE, // from here on, warnings
    HARM_DISCARDED,
    HARM_CORRECTED,
    HARM_SAME_MARK,
    HARM_UNFENCED,
    HARM_REAL, // an error
    HARM_IN_DOUBT,
} Harm;

typedef struct {
    uint64_t block;
    unsigned thread;
    LineId line;
    AccessSort sort;
} Party;

// All the conflicts of one kind between two lines, described by the first.
typedef struct {
    Party first, second; // `first` is the read, or else the plain write
    Harm harm;
    Space space;
    uint64_t array; // the address of the region
    Phrase element;
    bool after_acquire;      // the warp that came second had polled a flag or used an atomic's result
    bool overwrites_settled; // the write replaced what the same line had stored before the last barrier
    int place_in_findings;   // how many the launch had by then
} Race;

enum { MAX_RACES = 64 };

typedef struct {
    Ordering ordering;
    Race races[MAX_RACES];
    size_t race_count;
} Conflicts;

// One lane's access, and an earlier one to the same cell that may not be ordered before it.
typedef struct {
    const Access *access;
    unsigned lane;
    AccessSort sort;
    Stamp mine, earlier;
    Stamp last_store; // to that cell, or 0
} Pair;

void note_conflict(Conflicts *conflicts, const Pair *pair);

// Whether both sides are volatile or atomic, as they are where one thread waits for another.
static inline bool may_be_a_wait(const Race *race) {
    return race->first.sort != SORT_LOAD && race->second.sort != SORT_STORE;
}
