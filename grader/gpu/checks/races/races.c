#include "gpu/checks/races/races.h"
#include "base/memory.h"
#include "gpu/checks/races/stamps.h"
#include "gpu/engine/barrier.h"
#include <stdlib.h>

typedef struct {
    Stamps stamps;
    Notes histories; // of each region
    uint64_t launch; // the number of the running or the last one
    bool may_write_anywhere;
} Races;

static Conflicts *conflicts_of(void *self) { return &((Races *)self)->stamps.conflicts; }
static Ordering *ordering_of(void *self) { return &conflicts_of(self)->ordering; }
static History *history_of(const Races *races, const Region *region) { return note_at(&races->histories, region->id); }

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

// Code can name a variable without being given a pointer to it.
INLINE bool is_only_read(const Races *races, const History *history, const Allocation *allocation) {
    return allocation->kind == MEMORY_DEVICE && history->may_be_written_in != races->launch &&
           !races->may_write_anywhere;
}

static void before_access(void *self, const Access *access) {
    Races *races = self;
    const Region *region = access->region;
    const Allocation *allocation = region->allocation;
    if (region->space != SPACE_SHARED && region->space != SPACE_GLOBAL) return;
    History *history = history_of(races, region);
    if (allocation &&
        (allocation->read_only || (access->kind == ACCESS_LOAD && is_only_read(races, history, allocation))))
        return;
    if (history->listed_in != races->launch) *APPEND(races->stamps.histories, races->stamps.history_count) = history;
    history->listed_in = races->launch;
    AccessSort sort = sort_of(access);
    Stamp stamp = stamp_for(&races->stamps, access->step, sort);
    if (stamp) history_add(conflicts_of(self), history, access, sort, stamp);
}

static void after_atomic(void *self, const Access *access) {
    order_release(ordering_of(self), access, access->wrote);
    if (access->step->in->flags & FLAG_RESULT_USED) order_acquire(ordering_of(self), access, access->lanes);
}

static void after_volatile(void *self, const Access *access) {
    if (access->kind == ACCESS_STORE) order_release(ordering_of(self), access, access->lanes);
    else if (is_strong_load(access)) order_acquire(ordering_of(self), access, access->lanes);
}

static void forget_agreements(void *self, const Warp *warp) {
    ((Agreements *)notes_make(&conflicts_of(self)->agreements, warp->id, sizeof(Agreements)))->count = 0;
}

static void barrier_opens(void *self, Run *run, Block *block, unsigned number) {
    EACH_WAITING(run, block, number, warp, path) forget_agreements(self, warp);
    order_barrier(ordering_of(self), run, block);
}

static void meeting(void *self, const Meeting *met) {
    order_warp_sync(ordering_of(self), met->members->warp, met->lanes);
}

static void fence(void *self, const Step *step) { order_fence(ordering_of(self), step); }

static void block_begins(void *self, Run *run, Block *block) {
    for (unsigned i = 0; i < run->warp_count; i++) forget_agreements(self, &block->warps[i]);
    order_block_begins(ordering_of(self), run, block);
}

static void block_resumes(void *self, UNUSED Run *run, Block *block) { order_block_resumes(ordering_of(self), block); }
static void warp_resumes(void *self, UNUSED Run *run, Warp *warp) { order_warp_resumes(ordering_of(self), warp); }

static void find_written_allocations(Races *races, const Run *run) {
    PointerSources written = run->launch->kernel->function->written_pointers;
    races->may_write_anywhere = written & ANY_POINTER;
    written &= ~ANY_POINTER;
    for (size_t at = 0; written && at + sizeof(uint64_t) <= run->parameters.size;
         at += sizeof(uint64_t), written >>= 1) {
        uint64_t pointer;
        memcpy(&pointer, run->parameters.bytes + at, sizeof pointer);
        const Allocation *allocation = written & 1 ? heap_nearest(run->code->heap, run->code->owner, pointer) : NULL;
        if (allocation && !allocation->freed) history_of(races, allocation->region)->may_be_written_in = races->launch;
    }
}

// Stamps go on growing from launch to launch, so that no table need be cleared until they run out.
static Stamp first_stamp(Races *races) {
    Stamp last = ordering_of(races)->next;
    if (last && last <= UINT32_MAX / 2) return last + WARP_SIZE;
    for (size_t id = 0; id < races->histories.count; id++) history_forget(note_at(&races->histories, id));
    free(races->stamps.recent);
    races->stamps.recent = allocate(SORT_COUNT << LINE_BITS, sizeof(Stamp));
    return WARP_SIZE;
}

static void launch_begins(void *self, Run *run) {
    Races *races = self;
    races->launch++;
    order_begin(ordering_of(self), first_stamp(races));
    conflicts_of(self)->known_count = 0;
    conflicts_of(self)->raced_in_shared = false;
    find_written_allocations(races, run);
}

static void launch_ends(void *self, UNUSED Run *run) {
    Stamps *stamps = &((Races *)self)->stamps;
    for (size_t i = 0; i < stamps->history_count; i++) history_drop_pending(stamps->histories[i]);
    stamps->history_count = 0;
    order_end(ordering_of(self));
}

static bool region_begins(void *self, const Region *region) {
    History *history = notes_make(&((Races *)self)->histories, region->id, sizeof *history);
    history_forget(history);
    history->region = region;
    return true;
}

static void region_ends(void *self, const Region *region) {
    History *history = history_of(self, region);
    history_forget(history);
    history->region = NULL;
}

static void destroy(void *self) {
    Races *races = self;
    notes_free(&races->histories, NULL);
    notes_free(&conflicts_of(self)->agreements, NULL);
    free(races->stamps.histories);
    free(races->stamps.recent);
}

const Observer races_checker = {
    .state_bytes = sizeof(Races),
    .destroy = destroy,
    .region_begins = region_begins,
    .region_ends = region_ends,
    .launch_begins = launch_begins,
    .launch_ends = launch_ends,
    .block_begins = block_begins,
    .block_resumes = block_resumes,
    .warp_resumes = warp_resumes,
    .before_load = before_access,
    .before_store = before_access,
    .before_atomic = before_access,
    .after_atomic = after_atomic,
    .after_volatile = after_volatile,
    .fence = fence,
    .barrier_opens = barrier_opens,
    .meeting = meeting,
};

bool raced_in_shared_memory(const Run *run) {
    return conflicts_of(observers_find(run->observers, &races_checker))->raced_in_shared;
}
