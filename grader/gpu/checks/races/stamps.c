#include "gpu/checks/races/stamps.h"
#include "base/memory.h"
#include "gpu/engine/wording.h"
#include <stdlib.h>

enum { FIRST_CAPACITY = 256, SMALLEST_COLLECTED = 1 << 19, LARGEST_CAPACITY = 1 << 25, CELLS_PER_SEGMENT = 16 };

typedef struct {
    Stamps *stamps;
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

static void visit_history(Collection *collection, History *history) {
    const Region *region = history->region;
    if (!region) return;
    enter_pending_reads(&collection->stamps->conflicts, history, collection->step);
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

static void visit_all(Collection *collection, const Run *run) {
    Stamps *stamps = collection->stamps;
    for (size_t i = 0; i < stamps->history_count; i++) visit_history(collection, stamps->histories[i]);
    for (size_t i = 0; collection->renumbers && i < run->block_count; i++)
        visit(collection, order_settled(&stamps->conflicts.ordering, run->blocks[i]));
}

static size_t segment_count(const Ordering *ordering) {
    return (ordering->next - ordering->horizon.launch) / WARP_SIZE;
}

// Returns how many cells it had to look at.
static size_t collect(Stamps *stamps, const Step *step) {
    Run *run = step->run;
    Ordering *ordering = &stamps->conflicts.ordering;
    Horizon *horizon = &ordering->horizon;
    size_t count = segment_count(ordering), kept = 0;
    OWNED uint32_t *numbers = allocate(count + 1, sizeof *numbers);
    Collection collection = {.stamps = stamps, .step = step, .launch = horizon->launch, .numbers = numbers};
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
    memset(stamps->recent, 0, run->code->line_count * SORT_COUNT * sizeof(Stamp));
    return cells;
}

static bool make_room(Stamps *stamps, const Step *step) {
    Ordering *ordering = &stamps->conflicts.ordering;
    size_t capacity = ordering->segment_capacity;
    if (capacity >= SMALLEST_COLLECTED) {
        size_t cells = collect(stamps, step), count = segment_count(ordering);
        if (count < capacity / 2 && cells / CELLS_PER_SEGMENT < capacity) return true;
        if (capacity == LARGEST_CAPACITY) return count < capacity - capacity / 8;
    }
    ordering->segment_capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
    ordering->segments = reallocate(ordering->segments, ordering->segment_capacity, sizeof(Segment));
    return true;
}

Stamp new_stamp(Stamps *stamps, const Step *step, AccessSort sort) {
    Ordering *ordering = &stamps->conflicts.ordering;
    Stamp *recent = &stamps->recent[line_of(step) * SORT_COUNT + sort];
    if (segment_count(ordering) == ordering->segment_capacity && !make_room(stamps, step)) {
        stop_for_memory(step->run, line_of(step));
        return 0;
    }
    ordering->segments[segment_count(ordering)] =
        (Segment){ordering->now, step->warp->block->number, line_of(step), step->warp->index, sort};
    *recent = ordering->next;
    ordering->next += WARP_SIZE;
    return *recent;
}
