// A stretch of memory that kernels touch, with what the checkers know of each byte: an allocation, one block's shared
// array, or a warp's stacks. Large tables are mapped lazily, so only the parts in use cost memory.
#pragma once
#include "gpu/engine/heap.h"
#include "gpu/ptx/syntax.h"

enum { PAGE_BITS = 12 };

// Each byte has a mark: region_clean once it is written, 0 before, or from FIRST_TAINT on a Taint that was stored
// there.
enum { FIRST_TAINT = 2 };
// Twice the number of the Origin that an uninitialized value came from, plus 1 if arithmetic has been done on it.
typedef uint8_t Taint;

// Offsets that go up or down by equal steps within each half of a warp.
typedef struct {
    uint64_t starts[2];
    int32_t stride;
} Shape;

typedef struct PendingRead PendingRead;

// The accesses that a later one could race with: for each cell of memory, the last store, and the oldest and newest of
// the rest.
typedef uint32_t Stamp;
typedef enum { OLDEST_READ, NEWEST_READ, OLDEST_ATOMIC, NEWEST_ATOMIC, LAST_STORE, HISTORY_TABLES } HistoryTable;
typedef struct {
    Stamp *tables[HISTORY_TABLES];
    Stamp latest[HISTORY_TABLES]; // no stamp in the table is later
    bool has_block_atomics;
    PendingRead *pending; // reads that go into the tables only if a write follows
    size_t pending_count, pending_capacity;
    unsigned cell_bits;         // a cell has 1, 2 or 4 bytes: as many as the narrowest access
    uint64_t may_be_written_in; // the last launch with a pointer to it that it may write through
    uint64_t launch;            // the last to use it
} History;

struct Region {
    uint8_t *bytes, *marks;
    size_t size;
    Space space;
    bool written;   // from the start, so that a mark of 0 means written
    bool all_clean; // the marks need not be looked at
    bool owns_bytes;
    size_t newly_marked;    // bytes that kernels have stored since the marks were last all looked at
    size_t unmarked_prefix; // written by the host and not yet marked, in the hope that the rest will follow
    uint8_t *touched;       // for each page of an allocation
    size_t untouched_pages;
    History history;
    Allocation *allocation; // or NULL
    const char *name;       // of a shared array
    size_t shared_offset;   // where a shared array would lie on a card
};

// Where an uninitialized value was first read, and the finding to give if it is ever used.
typedef struct {
    const Place *key;
    bool is_padding; // it may be, since it was read as part of a struct
    Space space;
    uint64_t array;               // its address, if it is global or shared
    uint64_t launch, reported_in; // the last launches that worded and gave the finding
    Finding finding;
    bool is_explained; // by another finding
} Origin;

// A variable that nothing set has no origin until something is done with it.
enum { UNSET_VARIABLE = FIRST_TAINT, FIRST_ORIGIN = UNSET_VARIABLE / 2 + 1, MAX_ORIGINS = 128 };

// What the checkers keep from launch to launch.
typedef struct {
    uint64_t launch_count;
    Stamp next_stamp;
    Stamp *recent_stamps; // for each line and sort of access, the stamp last given
    size_t origin_count;
    Origin origins[MAX_ORIGINS]; // from FIRST_ORIGIN on
} HeapChecks;

// Whether a launch gave a finding for an unwritten value from the same array as this origin.
static inline bool array_was_reported(const HeapChecks *checks, const Origin *origin, uint64_t launch) {
    for (size_t i = FIRST_ORIGIN; origin->array && i < FIRST_ORIGIN + checks->origin_count; i++)
        if (checks->origins[i].array == origin->array && checks->origins[i].reported_in == launch) return true;
    return false;
}

HeapChecks *heap_checks(Heap *heap);
// Counts a range toward the limit on touched memory. Returns false if that would pass it.
bool heap_touch(Heap *heap, Region *region, size_t offset, size_t count);
size_t heap_touch_limit(const Heap *heap);

// Returns zeroed memory that costs nothing until it is touched, or NULL.
void *pages_allocate(size_t bytes);
void pages_free(void *pages, size_t bytes);

// Uses `storage` if it is not NULL. Returns false if memory ran out; the caller frees the region either way.
bool region_create(Region *region, Space space, size_t size, uint8_t *storage);
void region_free(Region *region);
// Call before looking at the marks of an allocation.
void region_update_marks(Region *region);
void region_set_written(Region *region);
bool region_is_clean(const Region *region, size_t offset, size_t count);
void region_forget_history(Region *region);

static inline uint8_t region_clean(const Region *region) { return !region->written; }
static inline size_t region_pages(const Region *region) { return (region->size + (1 << PAGE_BITS) - 1) >> PAGE_BITS; }
static inline size_t history_cells(const Region *region, unsigned cell_bits) { return (region->size + 3) >> cell_bits; }
