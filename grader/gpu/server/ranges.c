#include "gpu/server/ranges.h"
#include "base/memory.h"
#include <stdlib.h>

static int by_start(const void *left, const void *right) {
    uint64_t a = ((const Range *)left)->start, b = ((const Range *)right)->start;
    return (a > b) - (a < b);
}

static bool absorb(Range *range, Range next) {
    if (next.start < range->start || next.start > range->end) return false;
    if (next.end > range->end) range->end = next.end;
    return true;
}

void ranges_settle(Ranges *ranges) {
    if (ranges->count < 2) return;
    qsort(ranges->items, ranges->count, sizeof *ranges->items, by_start);
    size_t last = 0;
    for (size_t i = 1; i < ranges->count; i++)
        if (!absorb(&ranges->items[last], ranges->items[i])) ranges->items[++last] = ranges->items[i];
    ranges->count = last + 1;
}

void ranges_add(Ranges *ranges, uint64_t start, uint64_t end) {
    if (ranges->count && absorb(&ranges->items[ranges->count - 1], (Range){start, end})) return;
    if (ranges->count == ranges->capacity) {
        ranges_settle(ranges);
        if (2 * ranges->count >= ranges->capacity) {
            ranges->capacity = ranges->capacity ? 2 * ranges->capacity : 4;
            ranges->items = reallocate(ranges->items, ranges->capacity, sizeof *ranges->items);
        }
    }
    ranges->items[ranges->count++] = (Range){start, end};
}

bool ranges_overlap(const Ranges *left, const Ranges *right, uint64_t *first) {
    if (!left->count || !right->count) return false;
    const Range *a = left->items, *a_last = a + left->count - 1, *b = right->items, *b_last = b + right->count - 1;
    if (a_last->end <= b->start || b_last->end <= a->start) return false;
    while (a <= a_last && b <= b_last) {
        if (a->end <= b->start) a++;
        else if (b->end <= a->start) b++;
        else {
            *first = a->start > b->start ? a->start : b->start;
            return true;
        }
    }
    return false;
}

void ranges_free(Ranges *ranges) {
    free(ranges->items);
    *ranges = (Ranges){0};
}
