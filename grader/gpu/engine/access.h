// Loads, stores and atomics. Observers hear of each before it happens, and again after.
#pragma once
#include "gpu/engine/machine.h"

void execute_access(const Step *step);
// Copies out the bytes that a lane of a store is about to write.
void stored_bytes(const Access *access, unsigned lane, uint8_t *bytes);
// Whether they are the same as these.
bool stores_same(const Access *access, unsigned lane, const uint8_t *bytes);

// Reads for one lane, on behalf of a library function. Returns false if the lane misses.
bool read_for_lane(const Step *step, unsigned lane, uint64_t address, unsigned bytes, void *value);
// The same for a string of at most `limit` bytes, which it appends.
bool read_string(const Step *step, unsigned lane, uint64_t address, size_t limit, Text *text);
