#include "gpu/server/clock.h"
#include "base/memory.h"
#include <stdlib.h>

bool clock_covers_all(const Clock *clock, const Clock *other) {
    for (size_t track = 0; track < other->count; track++)
        if (!clock_covers(clock, track, other->ticks[track])) return false;
    return true;
}

uint32_t clock_latest(const Clock *clock) {
    uint32_t latest = 0;
    for (size_t track = 0; track < clock->count; track++)
        if (clock->ticks[track] > latest) latest = clock->ticks[track];
    return latest;
}

void clock_advance(Clock *clock, size_t track, uint32_t number) {
    if (clock_covers(clock, track, number)) return;
    if (track >= clock->count) clock->ticks = reallocate(clock->ticks, track + 1, sizeof *clock->ticks);
    while (clock->count <= track) clock->ticks[clock->count++] = 0;
    clock->ticks[track] = number;
}

void clock_join(Clock *clock, const Clock *other) {
    for (size_t track = other->count; track-- > 0;) clock_advance(clock, track, other->ticks[track]);
}

void clock_meet(Clock *clock, const Clock *other) {
    if (clock->count > other->count) clock->count = other->count;
    for (size_t track = 0; track < clock->count; track++)
        if (other->ticks[track] < clock->ticks[track]) clock->ticks[track] = other->ticks[track];
}

void clock_clear(Clock *clock) {
    free(clock->ticks);
    *clock = (Clock){0};
}
