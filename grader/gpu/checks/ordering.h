// Which accesses are sure to happen before which, on any schedule. Barriers order a block, and warp operations the
// lanes that take part. A fence followed by an atomic or volatile write releases what came before the fence, and an
// atomic or a poll of the same address acquires it.
//
// Each access gets a Stamp: the number of a Segment, which says who, when and where, times 32, plus its lane. Stamps
// grow with time, so a few comparisons settle nearly all questions without looking a segment up.
#pragma once
#include "gpu/engine/machine.h"

typedef uint64_t Time; // a multiple of 32, plus a lane where the order within one instruction matters

typedef enum {
    SORT_LOAD,
    SORT_SEED,
    SORT_MARK_TEST,
    SORT_VOLATILE_LOAD,
    SORT_STRONG_LOAD,
    SORT_STORE,
    SORT_MARK,
    SORT_VOLATILE_STORE,
    SORT_ATOMIC,
    SORT_BLOCK_ATOMIC,
    SORT_COUNT,
} AccessSort;

// The accesses of one sort by one warp at one line, with nothing between them that orders.
typedef struct {
    Time time;
    uint32_t block;
    LineId line;
    uint8_t warp, sort;
} Segment;

// The stamps that are known to come before whatever the running warp does next.
typedef struct {
    Stamp launch;               // those before it are from earlier launches
    Stamp block, block_barrier; // between these, the running block's before its last barrier
    Stamp warp, warp_sync;      // between these, the running warp's before its last __syncwarp; after them, its others
} Horizon;

typedef struct Release Release;

struct Ordering {
    Time now;
    Horizon horizon;
    Stamp interval, next; // the first stamp since anything last ordered, and the next to give out
    Segment *segments;    // from the launch's first
    size_t segment_capacity;
    Stamp *recent;    // the heap's recent_stamps
    Region **regions; // the allocations that have stamps of this launch
    size_t region_count;
    Release *releases; // in order of time
    size_t release_count;
    Time forgotten; // releases before this have been dropped
    Time *relayed;  // by a hash of the address: when a thread that had acquired elsewhere last released there
};

void order_create(Run *run);
void order_free(Run *run);
void order_block_create(Run *run, Block *block);
void order_block_free(Run *run, Block *block);

// The executor tells of these events.
void order_block_starts(Run *run, Block *block);
void order_block_resumes(Run *run);
void order_warp_resumes(Run *run);
void order_barrier(Run *run, Block *block);
void order_warp_sync(Run *run, Warp *warp, Lanes lanes);
void order_fence(const Step *step);
void order_release(const Access *access, Lanes lanes);
void order_acquire(const Access *access, Lanes lanes);

// Whether any lane has read an atomic's result or polled a flag.
bool order_has_acquired(const Warp *warp);
// Whether the stamped access, to the same place, is sure to happen before this lane's.
bool happens_before(const Access *access, unsigned lane, Stamp stamp);

// stamps.c
// Returns the stamp of lane 0, or 0 if the run had to stop. It may renumber all earlier stamps.
Stamp new_stamp(const Step *step, AccessSort sort);

static inline const Segment *segment_of(const Ordering *ordering, Stamp stamp) {
    return &ordering->segments[(stamp - ordering->horizon.launch) / WARP_SIZE];
}

// Outside a loop, a volatile load in shared memory is more likely a reduction that trusts the warp to stay in step.
static inline bool is_strong_load(const Access *access) {
    return access->step->in->flags & (access->region->space == SPACE_GLOBAL ? FLAG_STRONG | FLAG_TESTED : FLAG_STRONG);
}
