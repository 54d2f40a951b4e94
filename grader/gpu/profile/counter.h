// Counts what each line of a counted launch does: its steps, its memory traffic, its barriers and its shuffles.
#pragma once
#include "gpu/engine/machine.h"
#include "gpu/report/counts.h"

typedef struct Counter Counter;

// The observer's state is a Counter. It follows only launches that are `counted`.
extern const Observer counter_observer;

// Returns the counts of the last counted launch for one of its code's lines, or NULL past the last line.
const Counts *counter_line(const Counter *counter, size_t line, const Place **place);
// Returns each lane's offset as a card would see it: in the allocation, or in all of the block's shared memory.
const uint64_t *card_offsets(const Access *access, uint64_t room[WARP_SIZE]);
