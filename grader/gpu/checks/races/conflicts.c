#include "gpu/checks/races/conflicts.h"
#include "gpu/checks/naming.h"
#include "gpu/engine/access.h"

// Returns the worst that can come of two such accesses. The first has the lower sort.
static Harm harm_of_sorts(Party first, Party second) {
    bool is_scoped = is_atomic_that(first.sort, ATOMIC_IN_BLOCK) || is_atomic_that(second.sort, ATOMIC_IN_BLOCK);
    if (is_scoped && first.block != second.block) return HARM_REAL;
    switch (first.sort) {
    case SORT_LOAD:
    case SORT_VOLATILE_LOAD: return HARM_IN_DOUBT;
    case SORT_STRONG_LOAD: return second.sort == SORT_STORE ? HARM_REAL : HARM_NONE;
    case SORT_STORE: return HARM_REAL;
    // A volatile store may open a lock that other threads are trying with atomics.
    case SORT_VOLATILE_STORE: return is_atomic(second.sort) && !(second.sort & ATOMIC_IS_BLIND) ? HARM_NONE : HARM_REAL;
    default: return HARM_NONE;
    }
}

// Copies out the value that a lane's store or atomic brings.
static void offered_bytes(const Access *access, unsigned lane, uint8_t *bytes) {
    const Step *step = access->step;
    if (access->kind == ACCESS_STORE) {
        stored_bytes(access, lane, bytes);
        return;
    }
    uint64_t value = wide_input(step, step->in->variant == ATOMIC_COMPARE_AND_SWAP ? 4 : 2, lane);
    memcpy(bytes, &value, access->bytes < sizeof value ? access->bytes : sizeof value);
}

// Whether a write brings what the earlier one wrote. That is in memory, unless it is another lane of this instruction.
static bool repeats(const Pair *pair) {
    const Access *access = pair->access;
    unsigned lane = pair->lane, other = pair->earlier % WARP_SIZE;
    uint8_t mine[MAX_ACCESS_BYTES] = {0}, others[MAX_ACCESS_BYTES] = {0};
    offered_bytes(access, lane, mine);
    if (pair->earlier - other == pair->mine - lane && has_lane(access->lanes, other) &&
        access->offsets[other] == access->offsets[lane])
        offered_bytes(access, other, others);
    else memcpy(others, access->region->bytes + access->offsets[lane], access->bytes);
    return memcmp(mine, others, access->bytes) == 0;
}

static bool write_one_value(const Pair *pair, Party first, Party second) {
    return is_write(first.sort) && !is_atomic(first.sort) && !is_atomic_that(second.sort, ATOMIC_COUNTS) &&
           repeats(pair);
}

static bool is_known(const Conflicts *conflicts, const Access *access, Party first, Party second, Harm harm) {
    for (const Race *race = conflicts->races; race < conflicts->races + conflicts->race_count; race++)
        if (race->first.line == first.line && race->second.line == second.line && race->first.sort == first.sort &&
            race->harm == harm && (harm != HARM_IN_DOUBT || race->array == access->base))
            return true;
    // The last places are kept for errors.
    return conflicts->race_count >= (harm == HARM_REAL ? MAX_RACES : MAX_RACES - MAX_RACES / 4);
}

// Whether the access is a store over what the same line stored before the last barrier.
static bool overwrites_settled(const Ordering *ordering, const Pair *pair) {
    const Access *access = pair->access;
    return access->kind == ACCESS_STORE && access->region->space == SPACE_SHARED &&
           pair->last_store >= ordering->horizon.launch && pair->last_store < *ordering->settled &&
           segment_of(ordering, pair->last_store)->line == line_of(access->step);
}

void note_conflict(Conflicts *conflicts, const Pair *pair) {
    const Access *access = pair->access;
    const Step *step = access->step;
    const Ordering *ordering = &conflicts->ordering;
    const Segment *segment = segment_of(ordering, pair->earlier);
    Party me = {(uint32_t)step->warp->block->number, thread_of(step->warp, pair->lane), line_of(step), pair->sort};
    Party other = {segment->block, segment->warp * WARP_SIZE + pair->earlier % WARP_SIZE, segment->line, segment->sort};
    Party first = other.sort < me.sort ? other : me, second = other.sort < me.sort ? me : other;
    Harm harm = harm_of_sorts(first, second);
    if (!harm || is_known(conflicts, access, first, second, harm)) return;
    Order order = happens_before(ordering, access, pair->lane, pair->earlier);
    if (order == ORDER_SURE) return;
    if (order == ORDER_UNFENCED) harm = HARM_UNFENCED;
    else if (write_one_value(pair, first, second)) harm = HARM_SAME_VALUE;
    if (is_known(conflicts, access, first, second, harm)) return;
    conflicts->races[conflicts->race_count++] = (Race){
        .first = first,
        .second = second,
        .harm = harm,
        .space = access->region->space,
        .array = access->base,
        .element = element_name(step->run, access->region, access->offsets[pair->lane], access->bytes),
        .after_acquire = order_has_acquired(ordering),
        .overwrites_settled = overwrites_settled(ordering, pair),
        .place_in_findings = step->run->findings->count,
    };
}
