#include "gpu/checks/ordering.h"
#include "base/memory.h"
#include <stdlib.h>

enum { KNOWN_ADDRESSES = 4, RELAY_BITS = 12, MAX_RELEASES = 1 << 18 };
typedef enum { SCOPE_BLOCK, SCOPE_DEVICE, SCOPES } Scope;

// What a thread has acquired. Where that is too much to keep it errs toward order, so as to raise no false alarm.
typedef struct {
    struct {
        uint64_t address;
        Time time;
    } acquired[KNOWN_ADDRESSES];
    Time anywhere; // as if it had acquired every address then
} Knowledge;

// A fence covers the accesses before these times, of its own thread, of its warp and of its block.
typedef struct {
    Time thread, warp, block;
} Cover;

struct Release {
    Time time;
    uint64_t address;
    Cover cover;
    uint32_t block;
    uint16_t thread;
    uint8_t scope;
};

struct WarpOrder {
    Time synced, partly_synced;     // when all its lanes, and when any, last met
    Time (*met)[WARP_SIZE];         // for two lanes, up to when the first is after the second; NULL until needed
    Lanes fenced[SCOPES], informed; // which lanes have covers and knowledge
    Lanes newly_fenced;             // for the device, since the lane last met others
    Cover covers[SCOPES][WARP_SIZE];
    Knowledge knowledge[WARP_SIZE];
};

struct BlockOrder {
    Time barrier;
    Time fenced; // the last barrier that a thread came to from a fence for the device
    bool is_informed;
    Knowledge knowledge;
};

void order_create(Run *run) {
    HeapChecks *checks = heap_checks(run->code->heap);
    if (checks->next_stamp > UINT32_MAX / 2) {
        const Allocation *allocation;
        for (size_t id = 0; (allocation = heap_at(run->code->heap, id)); id++)
            region_forget_history(allocation->region);
        checks->next_stamp = 0;
    }
    if (!checks->next_stamp) {
        free(checks->recent_stamps);
        checks->recent_stamps = allocate(SORT_COUNT << LINE_BITS, sizeof(Stamp));
    }
    Ordering *ordering = run->ordering = allocate(1, sizeof *ordering);
    ordering->horizon.launch = ordering->next = checks->next_stamp + WARP_SIZE;
    ordering->recent = checks->recent_stamps;
}

void order_free(Run *run) {
    Ordering *ordering = run->ordering;
    heap_checks(run->code->heap)->next_stamp = ordering->next;
    for (size_t i = 0; i < ordering->region_count; i++) {
        History *history = &ordering->regions[i]->history;
        free(history->pending);
        history->pending = NULL;
        history->pending_count = history->pending_capacity = 0;
    }
    free(ordering->segments);
    free(ordering->regions);
    free(ordering->releases);
    free(ordering->relayed);
    free(ordering);
}

void order_block_create(Run *run, Block *block) {
    block->order = allocate(1, sizeof *block->order);
    for (unsigned i = 0; i < run->warp_count; i++) {
        block->warps[i].order = reallocate(NULL, 1, sizeof(WarpOrder));
        memset(block->warps[i].order, 0, offsetof(WarpOrder, covers));
    }
}

void order_block_free(Run *run, Block *block) {
    for (unsigned i = 0; i < run->warp_count; i++) {
        free(block->warps[i].order->met);
        free(block->warps[i].order);
    }
    free(block->order);
}

// Accesses from here on get new segments, which are later than all before.
static Time tick(Ordering *ordering) {
    ordering->interval = ordering->next;
    return ordering->now += WARP_SIZE;
}

// The times that a warp keeps from an earlier block do no harm, being before all of this one's.
void order_block_starts(Run *run, Block *block) {
    *block->order = (BlockOrder){0};
    block->settled = run->ordering->next;
    for (unsigned i = 0; i < run->warp_count; i++) {
        WarpOrder *order = block->warps[i].order;
        order->fenced[SCOPE_BLOCK] = order->fenced[SCOPE_DEVICE] = order->informed = order->newly_fenced = 0;
    }
}

void order_block_resumes(Run *run) {
    run->ordering->horizon.block = run->ordering->horizon.block_barrier = run->ordering->next;
}

void order_warp_resumes(Run *run) {
    tick(run->ordering);
    run->ordering->horizon.warp = run->ordering->horizon.warp_sync = run->ordering->next;
}

static Time later(Time one, Time other) { return one > other ? one : other; }

static void learn(Knowledge *knowledge, uint64_t address, Time time) {
    int slot = 0;
    for (int i = 0; i < KNOWN_ADDRESSES; i++) {
        if (knowledge->acquired[i].address == address) {
            knowledge->acquired[i].time = later(knowledge->acquired[i].time, time);
            return;
        }
        if (knowledge->acquired[i].time < knowledge->acquired[slot].time) slot = i;
    }
    knowledge->anywhere = later(knowledge->anywhere, knowledge->acquired[slot].time);
    knowledge->acquired[slot].address = address;
    knowledge->acquired[slot].time = time;
}

static void pool(Knowledge *pooled, const Knowledge *more) {
    pooled->anywhere = later(pooled->anywhere, more->anywhere);
    for (int i = 0; i < KNOWN_ADDRESSES; i++)
        if (more->acquired[i].time) learn(pooled, more->acquired[i].address, more->acquired[i].time);
}

void order_barrier(Run *run, Block *block) {
    BlockOrder *shared = block->order;
    shared->barrier = tick(run->ordering);
    block->settled = run->ordering->horizon.block_barrier = run->ordering->next;
    for (unsigned i = 0; i < run->warp_count; i++) {
        WarpOrder *order = block->warps[i].order;
        if (order->newly_fenced) shared->fenced = shared->barrier;
        EACH_LANE(lane, order->informed) pool(&shared->knowledge, &order->knowledge[lane]);
        shared->is_informed |= order->informed != 0;
        order->informed = order->newly_fenced = 0;
    }
}

static void set_covers(const Run *run, Warp *warp, Lanes lanes, Scope widest) {
    WarpOrder *order = warp->order;
    for (Scope scope = 0; scope <= widest; scope++) {
        EACH_LANE(lane, lanes)
        order->covers[scope][lane] = (Cover){run->ordering->now, order->partly_synced, warp->block->order->barrier};
        order->fenced[scope] |= lanes;
    }
}

static void meet(WarpOrder *order, Lanes lanes, Time now) {
    if (!order->met) order->met = allocate(WARP_SIZE, sizeof *order->met);
    Time joined[WARP_SIZE] = {0};
    EACH_LANE(lane, lanes) EACH_LANE(other, ~lanes) joined[other] = later(joined[other], order->met[lane][other]);
    EACH_LANE(lane, lanes) joined[lane] = now;
    EACH_LANE(lane, lanes) memcpy(order->met[lane], joined, sizeof joined);
}

void order_warp_sync(Run *run, Warp *warp, Lanes lanes) {
    WarpOrder *order = warp->order;
    order->partly_synced = tick(run->ordering);
    if (lanes == warp->alive) {
        order->synced = order->partly_synced;
        run->ordering->horizon.warp_sync = run->ordering->next;
    } else {
        meet(order, lanes, order->partly_synced);
    }
    if (order->newly_fenced & lanes) set_covers(run, warp, lanes, SCOPE_DEVICE);
    if (!(order->informed & lanes)) return;
    Knowledge pooled = {0};
    EACH_LANE(lane, order->informed & lanes) pool(&pooled, &order->knowledge[lane]);
    EACH_LANE(lane, lanes) order->knowledge[lane] = pooled;
    order->informed |= lanes;
}

void order_fence(const Step *step) {
    Scope scope = step->in->flags & FLAG_BLOCK_SCOPE ? SCOPE_BLOCK : SCOPE_DEVICE;
    tick(step->run->ordering);
    set_covers(step->run, step->warp, step->lanes, scope);
    if (scope == SCOPE_DEVICE) step->warp->order->newly_fenced |= step->lanes;
}

// Each block has its own shared memory at the same addresses.
static uint64_t address_of(const Access *access, unsigned lane) {
    uint64_t address = access->base + access->offsets[lane];
    return access->region->space == SPACE_SHARED ? (uint32_t)address | ~access->step->warp->block->number << 32
                                                 : address;
}

static Time *relay_for(Ordering *ordering, uint64_t address) {
    if (!ordering->relayed) ordering->relayed = allocate(1 << RELAY_BITS, sizeof(Time));
    return &ordering->relayed[address * 0x9e3779b97f4a7c15 >> (64 - RELAY_BITS)];
}

// Returns the last time that it acquired any address but this one.
static Time known_elsewhere(const Knowledge *knowledge, uint64_t address) {
    Time time = knowledge->anywhere;
    for (int i = 0; i < KNOWN_ADDRESSES; i++)
        if (knowledge->acquired[i].address != address) time = later(time, knowledge->acquired[i].time);
    return time;
}

static void log_release(Ordering *ordering, Release release) {
    if (!ordering->releases) ordering->releases = reallocate(NULL, MAX_RELEASES, sizeof release);
    if (ordering->release_count == MAX_RELEASES) {
        ordering->release_count /= 2;
        memcpy(ordering->releases, ordering->releases + MAX_RELEASES / 2, MAX_RELEASES / 2 * sizeof release);
        ordering->forgotten = ordering->releases[0].time;
    }
    ordering->releases[ordering->release_count++] = release;
}

static void release_lane(const Access *access, unsigned lane, Scope scope) {
    Ordering *ordering = access->step->run->ordering;
    const Warp *warp = access->step->warp;
    const BlockOrder *shared = warp->block->order;
    Cover cover = has_lane(warp->order->fenced[scope], lane) ? warp->order->covers[scope][lane] : (Cover){0};
    cover.block = later(cover.block, shared->fenced);
    uint64_t address = address_of(access, lane);
    log_release(ordering, (Release){ordering->now + lane, address, cover, warp->block->number,
                                    warp->index * WARP_SIZE + lane, scope});
    Time *relayed = relay_for(ordering, address);
    *relayed = later(*relayed, known_elsewhere(&shared->knowledge, address));
    if (has_lane(warp->order->informed, lane))
        *relayed = later(*relayed, known_elsewhere(&warp->order->knowledge[lane], address));
}

void order_release(const Access *access, Lanes lanes) {
    const Warp *warp = access->step->warp;
    const WarpOrder *order = warp->order;
    Lanes to_device = warp->block->order->fenced ? ALL_LANES : order->fenced[SCOPE_DEVICE];
    if (!(lanes &= to_device | order->fenced[SCOPE_BLOCK])) return;
    EACH_LANE(lane, lanes) {
        if (has_lane(to_device, lane)) release_lane(access, lane, SCOPE_DEVICE);
        if (has_lane(order->fenced[SCOPE_BLOCK], lane) &&
            (!has_lane(order->fenced[SCOPE_DEVICE], lane) ||
             order->covers[SCOPE_BLOCK][lane].thread > order->covers[SCOPE_DEVICE][lane].thread))
            release_lane(access, lane, SCOPE_BLOCK);
    }
    if (!(access->step->in->flags & FLAG_RESULT_USED)) tick(access->step->run->ordering);
}

void order_acquire(const Access *access, Lanes lanes) {
    Ordering *ordering = access->step->run->ordering;
    WarpOrder *order = access->step->warp->order;
    if (access->kind == ACCESS_LOAD) tick(ordering);
    EACH_LANE(lane, lanes) {
        Knowledge *knowledge = &order->knowledge[lane];
        uint64_t address = address_of(access, lane);
        if (!has_lane(order->informed, lane)) *knowledge = (Knowledge){0};
        learn(knowledge, address, ordering->now + lane);
        if (ordering->relayed) knowledge->anywhere = later(knowledge->anywhere, *relay_for(ordering, address));
    }
    order->informed |= lanes;
    tick(ordering);
}

bool order_has_acquired(const Warp *warp) { return warp->order->informed || warp->block->order->is_informed; }

static Time acquired_at(const Knowledge *knowledge, uint64_t address) {
    for (int i = 0; i < KNOWN_ADDRESSES; i++)
        if (knowledge->acquired[i].address == address) return knowledge->acquired[i].time;
    return 0;
}

static bool covers(const Release *release, const Segment *segment, unsigned lane) {
    if (release->block != segment->block) return false;
    bool same_warp = release->thread / WARP_SIZE == segment->warp,
         same_thread = same_warp && release->thread % WARP_SIZE == lane;
    return segment->time < release->cover.block || (same_warp && segment->time < release->cover.warp) ||
           (same_thread && segment->time < release->cover.thread);
}

static const Release *first_release_from(const Ordering *ordering, Time time) {
    size_t low = 0, high = ordering->release_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ordering->releases[middle].time < time) low = middle + 1;
        else high = middle;
    }
    return ordering->releases + low;
}

static bool was_acquired(const Access *access, unsigned lane, const Knowledge *knowledge, Stamp stamp) {
    const Ordering *ordering = access->step->run->ordering;
    const Segment *segment = segment_of(ordering, stamp);
    // An atomic sees every earlier atomic on its own address, with no need of a fence.
    bool is_strong = segment->sort == SORT_STRONG_LOAD || segment->sort >= SORT_VOLATILE_STORE;
    if (is_strong && segment->time + stamp % WARP_SIZE < acquired_at(knowledge, address_of(access, lane))) return true;
    Time latest = known_elsewhere(knowledge, 0);
    if (!ordering->release_count || segment->time >= latest) return false;
    if (segment->time < ordering->forgotten) return true;
    const Release *end = ordering->releases + ordering->release_count;
    for (const Release *release = first_release_from(ordering, segment->time); release < end && release->time < latest;
         release++) {
        bool reaches = release->scope == SCOPE_DEVICE || release->block == (uint32_t)access->step->warp->block->number;
        if (reaches && covers(release, segment, stamp % WARP_SIZE) &&
            release->time < later(knowledge->anywhere, acquired_at(knowledge, release->address)))
            return true;
    }
    return false;
}

bool happens_before(const Access *access, unsigned lane, Stamp stamp) {
    const Warp *warp = access->step->warp;
    const WarpOrder *order = warp->order;
    const BlockOrder *shared = warp->block->order;
    const Segment *segment = segment_of(access->step->run->ordering, stamp);
    unsigned other = stamp % WARP_SIZE;
    if (segment->block == (uint32_t)warp->block->number) {
        if (segment->time < shared->barrier) return true;
        if (segment->warp == warp->index &&
            (other == lane || segment->time < order->synced || (order->met && segment->time < order->met[lane][other])))
            return true;
    }
    return (has_lane(order->informed, lane) && was_acquired(access, lane, &order->knowledge[lane], stamp)) ||
           (shared->is_informed && was_acquired(access, lane, &shared->knowledge, stamp));
}
