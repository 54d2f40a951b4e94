#include "gpu/server/clock.h"
#include "base/memory.h"
#include <stdlib.h>

bool clock_covers_all(const Clock *clock, const Clock *other) {
    for (size_t lane = 0; lane < other->count; lane++)
        if (!clock_covers(clock, lane, other->ticks[lane])) return false;
    return true;
}

uint32_t clock_latest(const Clock *clock) {
    uint32_t latest = 0;
    for (size_t lane = 0; lane < clock->count; lane++)
        if (clock->ticks[lane] > latest) latest = clock->ticks[lane];
    return latest;
}

void clock_advance(Clock *clock, size_t lane, uint32_t number) {
    if (clock_covers(clock, lane, number)) return;
    if (lane >= clock->count) clock->ticks = reallocate(clock->ticks, lane + 1, sizeof *clock->ticks);
    while (clock->count <= lane) clock->ticks[clock->count++] = 0;
    clock->ticks[lane] = number;
}

void clock_join(Clock *clock, const Clock *other) {
    for (size_t lane = other->count; lane-- > 0;) clock_advance(clock, lane, other->ticks[lane]);
}

void clock_meet(Clock *clock, const Clock *other) {
    if (clock->count > other->count) clock->count = other->count;
    for (size_t lane = 0; lane < clock->count; lane++)
        if (other->ticks[lane] < clock->ticks[lane]) clock->ticks[lane] = other->ticks[lane];
}

void clock_clear(Clock *clock) {
    free(clock->ticks);
    *clock = (Clock){0};
}
