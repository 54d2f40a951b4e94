// Gives out stamps. When the table of segments is full, those that no history still holds are dropped and the rest
// renumbered in order, so that memory grows with the data and not with time.
#pragma once
#include "gpu/checks/races/history.h"

typedef struct {
    Conflicts conflicts;
    Stamp *recent;       // for each line and sort of access, the stamp last given
    History **histories; // that hold stamps of this launch
    size_t history_count;
} Stamps;

// Returns the stamp of lane 0, or 0 if the run had to stop. It may renumber all earlier stamps.
Stamp new_stamp(Stamps *stamps, const Step *step, AccessSort sort);

// The same, but accesses with nothing between them that orders share a stamp.
INLINE Stamp stamp_for(Stamps *stamps, const Step *step, AccessSort sort) {
    Stamp stamp = stamps->recent[line_of(step) * SORT_COUNT + sort];
    return stamp >= stamps->conflicts.ordering.interval ? stamp : new_stamp(stamps, step, sort);
}
