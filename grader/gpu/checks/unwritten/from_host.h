// Marks for bytes that the host may have written. Its writes are not seen, so a word counts as unwritten as long as it
// holds the filler. The offsets are in a region whose Marks are up to date.
#pragma once
#include "gpu/checks/unwritten/marks.h"

static inline bool is_hosts(const Allocation *allocation) {
    return allocation && (allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED);
}

// Marks the filler in a span that was uploaded, whose first byte was at the start of a word.
void mark_filler(Marks *marks, Span span);
// In pinned or managed memory: marks what the host has written in a span by now, and perhaps near it.
void catch_up_with_host(Marks *marks, Span span);
// After a store of less than a word. The bytes stored may happen to be the filler's own, so the word's others change.
void spoil_filler(Marks *marks, const Region *region, size_t offset);
bool holds_filler(const Region *region, size_t offset);
