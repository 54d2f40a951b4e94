// Keeps each cell's history, and compares each access with it. Of the reads that nothing orders, the oldest and the
// newest are kept: they are the furthest apart, so a write that races with any is all but sure to race with one of
// them. Atomics, which do not race with each other, are kept in the same way.
#include "gpu/checks/races.h"
#include "base/memory.h"
#include "gpu/checks/wording.h"
#include "gpu/engine/gather.h"
#include <stdlib.h>

enum { FEWEST_PENDING = 1024 };

// The horizon as one access sees it.
typedef struct {
    Stamp floor, block, block_span, warp, warp_sync;
} Settled;

// Most arrays are only read between one barrier or launch and the next, so their reads never need to enter the tables.
struct PendingRead {
    uint64_t starts[2];
    int32_t stride;
    Lanes lanes;
    Stamp stamp;
    Settled settled;
    uint8_t bytes;
};

INLINE AccessSort sort_of(const Access *access) {
    unsigned flags = access->step->in->flags;
    if (access->kind == ACCESS_ATOMIC) return flags & FLAG_BLOCK_SCOPE ? SORT_BLOCK_ATOMIC : SORT_ATOMIC;
    if (access->kind == ACCESS_STORE)
        return flags & FLAG_STRONG     ? SORT_ATOMIC
               : flags & FLAG_VOLATILE ? SORT_VOLATILE_STORE
               : flags & FLAG_MARKING  ? SORT_MARK
                                       : SORT_STORE;
    return is_strong_load(access)  ? SORT_STRONG_LOAD
           : flags & FLAG_VOLATILE ? SORT_VOLATILE_LOAD
           : flags & FLAG_SEED     ? SORT_SEED
           : flags & FLAG_MARKING  ? SORT_MARK_TEST
                                   : SORT_LOAD;
}

static Stamp *new_table(const Access *access, unsigned cell_bits) {
    Stamp *table = pages_allocate(history_cells(access->region, cell_bits) * sizeof(Stamp));
    if (!table) stop_for_memory(access->step->run, line_of(access->step));
    return table;
}

static void split_table(const Region *region, const Stamp *old, Stamp *table, unsigned cell_bits) {
    unsigned shift = region->history.cell_bits - cell_bits;
    size_t cells = history_cells(region, cell_bits), page_cells = 1 << (PAGE_BITS - cell_bits);
    for (size_t page = 0; page < region_pages(region); page++) {
        if (region->touched && !region->touched[page]) continue;
        for (size_t cell = page * page_cells; cell < cells && cell < (page + 1) * page_cells; cell++)
            if (cell >> shift < history_cells(region, region->history.cell_bits)) table[cell] = old[cell >> shift];
    }
}

static void narrow_cells(const Access *access) {
    Region *region = access->region;
    History *history = &region->history;
    unsigned cell_bits = access->bytes / 2;
    for (int i = 0; i < HISTORY_TABLES; i++) {
        Stamp *old = history->tables[i];
        history->tables[i] =
            history->latest[i] >= access->step->run->ordering->horizon.launch ? new_table(access, cell_bits) : NULL;
        if (history->tables[i]) split_table(region, old, history->tables[i], cell_bits);
        else history->latest[i] = 0;
        pages_free(old, history_cells(region, history->cell_bits) * sizeof(Stamp));
    }
    history->cell_bits = cell_bits;
}

INLINE uint32_t unless_settled(Settled settled, Stamp stamp, unsigned lane) {
    return all_if(stamp >= settled.floor) & all_if(stamp - settled.block >= settled.block_span) &
           (all_if(stamp < settled.warp) | (all_if(stamp >= settled.warp_sync) & all_if(stamp % WARP_SIZE != lane)));
}

INLINE Entries cells_in(const History *history, HistoryTable which, unsigned cell) {
    return (Entries){history->tables[which] + cell, sizeof(Stamp), 2 - history->cell_bits};
}

INLINE void record(const Access *access, HistoryTable which, unsigned cell, Lanes lanes, const Stamp *mine) {
    History *history = &access->region->history;
    if (!lanes || (!history->tables[which] && !(history->tables[which] = new_table(access, history->cell_bits))))
        return;
    scatter(access, cells_in(history, which, cell), mine, lanes);
    if (history->latest[which] < mine[0]) history->latest[which] = mine[0];
}

INLINE bool may_collide(const Access *access) {
    if (!access->is_regular || !access->shape.stride) return true;
    int64_t stride = llabs(access->shape.stride),
            apart = llabs((int64_t)(access->shape.starts[1] - access->shape.starts[0]));
    return access->lanes >> HALF_WARP && apart < HALF_WARP * stride && apart % stride == 0;
}

INLINE void check_cell(const Access *access, AccessSort sort, Settled settled, const Stamp *mine, unsigned cell) {
    const History *history = &access->region->history;
    HistoryTable oldest = access->kind == ACCESS_LOAD ? OLDEST_READ : sort >= SORT_ATOMIC ? OLDEST_ATOMIC : LAST_STORE;
    bool races_with_own = oldest == LAST_STORE || (oldest == OLDEST_ATOMIC && history->has_block_atomics);
    _Alignas(64) Stamp stamps[WARP_SIZE] = {0};
    Lanes taken = 0, lost = 0; // whose cell must keep its oldest access, or goes to a later lane
    for (HistoryTable which = HISTORY_TABLES; which-- > 0;) {
        if (history->latest[which] < settled.floor || (which == oldest + 1 && !races_with_own)) continue;
        gather(access, cells_in(history, which, cell), stamps);
        Lanes unsettled = 0;
        EVERY_LANE(lane) unsettled |= unless_settled(settled, stamps[lane], lane) & LANE_BITS[lane];
        unsettled &= access->lanes;
        if (which == oldest && oldest != LAST_STORE) taken = unsettled;
        if (which == oldest && !races_with_own) continue;
        EACH_LANE(lane, unsettled) judge_conflict(access, lane, sort, mine[lane], stamps[lane]);
    }
    Lanes first = access->lanes & ~taken;
    record(access, oldest, cell, first, mine);
    if (first & (first - 1) && history->tables[oldest] && may_collide(access)) {
        gather(access, cells_in(history, oldest, cell), stamps);
        EVERY_LANE(lane) lost |= all_if(stamps[lane] != mine[lane]) & LANE_BITS[lane];
    }
    if (oldest == LAST_STORE)
        EACH_LANE(lane, lost & first) judge_conflict(access, lane, sort, mine[lane], stamps[lane]);
    else record(access, oldest + 1, cell, taken | (lost & first), mine);
}

VECTORIZED static void check_cells(const Access *access, AccessSort sort, Settled settled, Stamp stamp) {
    const History *history = &access->region->history;
    if (access->bytes < 1u << history->cell_bits) narrow_cells(access);
    _Alignas(64) Stamp mine[WARP_SIZE];
    EVERY_LANE(lane) mine[lane] = stamp + lane;
    for (unsigned cell = 0; cell < access->bytes >> history->cell_bits; cell++)
        check_cell(access, sort, settled, mine, cell);
}

void enter_pending_reads(const Step *step, Region *region) {
    History *history = &region->history;
    for (size_t i = 0; i < history->pending_count; i++) {
        const PendingRead *read = &history->pending[i];
        Access access = {step,
                         ACCESS_LOAD,
                         read->bytes,
                         read->lanes,
                         region,
                         true,
                         {{read->starts[0], read->starts[1]}, read->stride},
                         0,
                         {0}};
        spell_out_offsets(&access);
        check_cells(&access, SORT_LOAD, read->settled, read->stamp);
    }
    history->pending_count = 0;
}

// The list may grow as large as the memory that is in use. Returns false if the read must enter the tables now.
INLINE bool put_off(const Access *access, Settled settled, Stamp stamp) {
    Region *region = access->region;
    History *history = &region->history;
    if (!access->is_regular || (history->latest[LAST_STORE] >= settled.floor) |
                                   (history->latest[OLDEST_ATOMIC] >= settled.floor) |
                                   (history->latest[OLDEST_READ] >= settled.floor))
        return false;
    if (history->pending_count == history->pending_capacity) {
        size_t in_use = (region_pages(region) - region->untouched_pages) << PAGE_BITS;
        if (history->pending_count >= FEWEST_PENDING && history->pending_count * sizeof(PendingRead) > in_use)
            return false;
        if (region->size < FEWEST_PENDING && region->allocation) return false;
        history->pending_capacity = 2 * history->pending_count + 1;
        history->pending = reallocate(history->pending, history->pending_capacity, sizeof(PendingRead));
    }
    const Shape *shape = &access->shape;
    history->pending[history->pending_count++] = (PendingRead){
        {shape->starts[0], shape->starts[1]}, shape->stride, access->lanes, stamp, settled, access->bytes};
    return true;
}

void find_written_allocations(const Run *run) {
    PointerSources written = run->launch->kernel->function->written_pointers & ~ANY_POINTER;
    for (size_t at = 0; written && at + sizeof(uint64_t) <= run->parameters.size;
         at += sizeof(uint64_t), written >>= 1) {
        uint64_t pointer;
        memcpy(&pointer, run->parameters.bytes + at, sizeof pointer);
        const Allocation *allocation = written & 1 ? heap_nearest(run->code->heap, run->code->owner, pointer) : NULL;
        if (allocation) allocation->region->history.may_be_written_in = run->number;
    }
}

// Code can name a variable without being given a pointer to it.
INLINE bool is_only_read(const Run *run, const Allocation *allocation) {
    return allocation->kind == MEMORY_DEVICE && allocation->region->history.may_be_written_in != run->number &&
           !(run->launch->kernel->function->written_pointers & ANY_POINTER);
}

void check_races(const Access *access) {
    Run *run = access->step->run;
    Ordering *ordering = run->ordering;
    Region *region = access->region;
    History *history = &region->history;
    if (region->allocation &&
        (region->allocation->read_only || (access->kind == ACCESS_LOAD && is_only_read(run, region->allocation))))
        return;
    if (history->launch != run->number) {
        if (region->allocation) *APPEND(ordering->regions, ordering->region_count) = region;
        history->launch = run->number;
    }
    AccessSort sort = sort_of(access);
    Stamp stamp = ordering->recent[line_of(access->step) * SORT_COUNT + sort];
    if (stamp < ordering->interval && !(stamp = new_stamp(access->step, sort))) return;
    const Horizon *horizon = &ordering->horizon;
    Settled settled = {region->allocation ? horizon->launch : access->step->warp->block->settled, horizon->block,
                       horizon->block_barrier - horizon->block, horizon->warp, horizon->warp_sync};
    if (history->pending_count && history->pending[0].stamp < settled.floor) history->pending_count = 0;
    if (access->kind == ACCESS_LOAD && put_off(access, settled, stamp)) return;
    if (history->pending_count) enter_pending_reads(access->step, region);
    history->has_block_atomics |= sort == SORT_BLOCK_ATOMIC;
    check_cells(access, sort, settled, stamp);
}
