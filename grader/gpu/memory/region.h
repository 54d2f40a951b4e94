// A stretch of memory that kernels touch: an allocation, one block's shared array, a warp's stacks, or the parameters
// of a launch. All regions of one virtual GPU belong to one Regions, which numbers them and tells a listener of them.
#pragma once
#include "gpu/memory/pages.h"
#include "gpu/ptx/syntax.h"

typedef struct Allocation Allocation;

typedef struct {
    uint8_t *bytes;
    size_t size;
    Space space;
    size_t id; // small, and used again once the region has ended
    bool owns_bytes;
    uint8_t *touched; // for each page of an allocation
    size_t untouched_pages;
    Allocation *allocation; // or NULL
    const char *name;       // of a shared array
    size_t shared_offset;   // where a shared array would lie on a card
} Region;

typedef struct {
    const Region *region;
    size_t offset, count;
} Span;

typedef struct {
    void *context;
    bool (*begins)(void *context, const Region *region); // false if it has no room
    void (*ends)(void *context, const Region *region);
    // For bytes that no instruction stored: copied `from` another region, or with NULL given by the host.
    void (*filled)(void *context, Span to, const Span *from);
} RegionListener;

typedef struct {
    RegionListener listener; // all NULL if there is none
    size_t id_count;
    size_t *spare_ids, spare_count, spare_capacity;
} Regions;

// Fill in `size` and `space` first, and `bytes` if they are to stay the caller's. Returns false if memory ran out; the
// region is then empty, as it is after it has ended.
bool region_begin(Regions *regions, Region *region);
// Does nothing to an empty region.
void region_end(Regions *regions, Region *region);
void region_copy(const Regions *regions, Span to, Span from);
// Tells the listener that the host has written these bytes.
void region_note_filled(const Regions *regions, Span span);

static inline size_t region_pages(const Region *region) { return (region->size + (1 << PAGE_BITS) - 1) >> PAGE_BITS; }

// The last page may be shorter than the others.
static inline size_t region_page_bytes(const Region *region, size_t page) {
    size_t left = region->size - (page << PAGE_BITS);
    return left >> PAGE_BITS ? 1 << PAGE_BITS : left;
}
