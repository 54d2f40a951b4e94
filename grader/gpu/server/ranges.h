// A set of byte offsets, kept as ranges. A zeroed Ranges is empty.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t start, end;
} Range;

typedef struct {
    Range *items;
    size_t count, capacity;
} Ranges;

void ranges_add(Ranges *ranges, uint64_t start, uint64_t end);
// Sorts and merges the ranges.
void ranges_settle(Ranges *ranges);
// Whether two settled sets share an offset. If so, sets `first` to the lowest.
bool ranges_overlap(const Ranges *left, const Ranges *right, uint64_t *first);
void ranges_free(Ranges *ranges);
