// Vector clocks. Each stream has a track, and a process numbers its work from 1 in order of queueing. A clock holds,
// for each track, the number of the last work there that is sure to have finished. A zeroed Clock is empty.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t *ticks;
    size_t count;
} Clock;

static inline bool clock_covers(const Clock *clock, size_t track, uint32_t number) {
    return number == 0 || (track < clock->count && clock->ticks[track] >= number);
}

bool clock_covers_all(const Clock *clock, const Clock *other);
uint32_t clock_latest(const Clock *clock);
void clock_advance(Clock *clock, size_t track, uint32_t number);
void clock_join(Clock *clock, const Clock *other); // the later of each track
void clock_meet(Clock *clock, const Clock *other); // the earlier of each track
void clock_clear(Clock *clock);
