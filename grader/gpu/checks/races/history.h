// Keeps each cell's history, and compares each access with it. Of the reads that nothing orders, the oldest and the
// newest are kept: they are the furthest apart, so a write that races with any is all but sure to race with one of
// them. Atomics, which do not race with each other, are kept in the same way.
#pragma once
#include "gpu/checks/races/conflicts.h"

typedef struct PendingRead PendingRead;
typedef enum { OLDEST_READ, NEWEST_READ, OLDEST_ATOMIC, NEWEST_ATOMIC, LAST_STORE, HISTORY_TABLES } HistoryTable;

typedef struct {
    const Region *region; // NULL once it has ended
    Stamp *tables[HISTORY_TABLES];
    Stamp latest[HISTORY_TABLES]; // no stamp in the table is later
    bool has_block_atomics;
    PendingRead *pending; // reads that go into the tables only if a write follows
    size_t pending_count, pending_capacity;
    unsigned cell_bits;         // a cell has 1, 2 or 4 bytes: as many as the narrowest access
    uint64_t may_be_written_in; // the last launch with a pointer to it that it may write through
    uint64_t listed_in;         // the last launch to use it
} History;

// Compares an access, whose lane 0 has this stamp, with those before it, and remembers it.
void history_add(Conflicts *conflicts, History *history, const Access *access, AccessSort sort, Stamp stamp);
// Brings the tables up to date.
void enter_pending_reads(Conflicts *conflicts, History *history, const Step *step);
void history_drop_pending(History *history);
// Frees all that it holds.
void history_forget(History *history);

static inline size_t history_cells(const Region *region, unsigned cell_bits) { return (region->size + 3) >> cell_bits; }
