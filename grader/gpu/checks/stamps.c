// Gives out stamps. When the table of segments is full, those that no history still holds are dropped and the rest
// renumbered in order, so that memory grows with the data and not with time.
#include "base/memory.h"
#include "gpu/checks/races.h"
#include "gpu/checks/wording.h"
#include <stdlib.h>

enum { FIRST_CAPACITY = 256, SMALLEST_COLLECTED = 1 << 19, LARGEST_CAPACITY = 1 << 25, CELLS_PER_SEGMENT = 16 };

typedef struct {
    const Step *step;
    Stamp launch;
    uint32_t *numbers; // for each segment: first whether it is held, then its new number
    size_t cells;
    bool renumbers;
} Collection;

static void visit(Collection *collection, Stamp *stamp) {
    if (*stamp < collection->launch) return;
    uint32_t *number = &collection->numbers[(*stamp - collection->launch) / WARP_SIZE];
    if (collection->renumbers) *stamp = collection->launch + *number * WARP_SIZE + *stamp % WARP_SIZE;
    else *number = true;
}

static void visit_region(Collection *collection, Region *region) {
    History *history = &region->history;
    enter_pending_reads(collection->step, region);
    size_t cells = history_cells(region, history->cell_bits), page_cells = 1 << (PAGE_BITS - history->cell_bits);
    for (int table = 0; table < HISTORY_TABLES; table++) {
        if (history->latest[table] < collection->launch) continue;
        if (collection->renumbers) visit(collection, &history->latest[table]);
        for (size_t page = 0; page < region_pages(region); page++) {
            if (region->touched && !region->touched[page]) continue;
            for (size_t cell = page * page_cells; cell < cells && cell < (page + 1) * page_cells; cell++)
                visit(collection, &history->tables[table][cell]);
            collection->cells += page_cells;
        }
    }
}

static void visit_all(Collection *collection, Run *run) {
    for (size_t i = 0; i < run->ordering->region_count; i++) visit_region(collection, run->ordering->regions[i]);
    for (size_t i = 0; i < run->block_count; i++) {
        if (collection->renumbers) visit(collection, &run->blocks[i]->settled);
        for (unsigned slot = 0; slot < run->code->next_slot; slot++)
            if (run->blocks[i]->shared[slot]) visit_region(collection, run->blocks[i]->shared[slot]);
    }
}

static size_t segment_count(const Ordering *ordering) {
    return (ordering->next - ordering->horizon.launch) / WARP_SIZE;
}

// Returns how many cells it had to look at.
static size_t collect(const Step *step) {
    Run *run = step->run;
    Ordering *ordering = run->ordering;
    Horizon *horizon = &ordering->horizon;
    size_t count = segment_count(ordering), kept = 0;
    OWNED uint32_t *numbers = allocate(count + 1, sizeof *numbers);
    Collection collection = {.step = step, .launch = horizon->launch, .numbers = numbers};
    visit_all(&collection, run);
    size_t cells = collection.cells;
    for (size_t i = 0; i <= count; i++) {
        bool is_held = numbers[i];
        numbers[i] = kept;
        if (is_held) ordering->segments[kept++] = ordering->segments[i];
    }
    collection.renumbers = true;
    visit_all(&collection, run);
    Stamp *limits[] = {&horizon->block, &horizon->block_barrier, &horizon->warp, &horizon->warp_sync, &ordering->next};
    for (size_t i = 0; i < COUNT_OF(limits); i++) visit(&collection, limits[i]);
    ordering->interval = ordering->next;
    memset(ordering->recent, 0, run->code->line_count * SORT_COUNT * sizeof(Stamp));
    return cells;
}

static bool make_room(const Step *step) {
    Ordering *ordering = step->run->ordering;
    size_t capacity = ordering->segment_capacity;
    if (capacity >= SMALLEST_COLLECTED) {
        size_t cells = collect(step), count = segment_count(ordering);
        if (count < capacity / 2 && cells / CELLS_PER_SEGMENT < capacity) return true;
        if (capacity == LARGEST_CAPACITY) return count < capacity - capacity / 8;
    }
    ordering->segment_capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
    ordering->segments = reallocate(ordering->segments, ordering->segment_capacity, sizeof(Segment));
    return true;
}

Stamp new_stamp(const Step *step, AccessSort sort) {
    Ordering *ordering = step->run->ordering;
    Stamp *recent = &ordering->recent[line_of(step) * SORT_COUNT + sort];
    if (segment_count(ordering) == ordering->segment_capacity && !make_room(step)) {
        stop_for_memory(step->run, line_of(step));
        return 0;
    }
    ordering->segments[segment_count(ordering)] =
        (Segment){ordering->now, step->warp->block->number, line_of(step), step->warp->index, sort};
    *recent = ordering->next;
    ordering->next += WARP_SIZE;
    return *recent;
}
