// What global memory held when a launch began, so that the launch can be run again. A page is saved before the first
// write to it. Past a limit nothing more is saved, and the launch cannot be replayed.
#pragma once
#include "gpu/engine/machine.h"
#include "gpu/engine/notes.h"

typedef struct {
    const Region *region;
    size_t page;
} SavedPage;

typedef struct {
    uint64_t read_in, written_in; // the last launches that did so
    uint8_t *is_saved;            // for each page
    size_t page_count, saved_count;
} RegionUse;

typedef struct {
    Notes uses;      // of each region
    uint64_t launch; // the number of the running or the last one
    const Region **written;
    size_t written_count;
    SavedPage *pages;
    size_t page_count;
    uint8_t *contents; // a page's room for each
    bool is_incomplete;
} Snapshot;

void snapshot_begin(Snapshot *snapshot);
void snapshot_region_begins(Snapshot *snapshot, const Region *region);
void snapshot_region_ends(Snapshot *snapshot, const Region *region);
// Call before each store or atomic in global memory.
void snapshot_before_write(Snapshot *snapshot, const Access *access);
// Puts the saved pages of a region back, into a copy of its bytes.
void snapshot_restore(const Snapshot *snapshot, const Region *region, uint8_t *copy);
void snapshot_free(Snapshot *snapshot);

// Call before each load from global memory that the launch may write.
INLINE void snapshot_before_read(Snapshot *snapshot, const Region *region) {
    ((RegionUse *)note_at(&snapshot->uses, region->id))->read_in = snapshot->launch;
}
