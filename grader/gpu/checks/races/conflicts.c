#include "gpu/checks/races/conflicts.h"
#include "gpu/checks/naming.h"
#include "gpu/engine/access.h"

typedef enum { NO_CONFLICT, SAME_VALUE, STALE_SEED, STALE_MARK, RACE } Harm;

typedef struct {
    uint64_t block;
    unsigned thread;
    LineId line;
    AccessSort sort;
} Party;

static bool is_write(AccessSort sort) { return sort >= SORT_STORE; }
static bool is_atomic(AccessSort sort) { return sort >= SORT_ATOMIC; }
static bool is_store(AccessSort sort) { return is_write(sort) && !is_atomic(sort); }
static bool is_plain(AccessSort sort) { return sort <= SORT_MARK_TEST || sort == SORT_STORE || sort == SORT_MARK; }

static Harm judge_sorts(Party one, Party other) {
    if (one.sort > other.sort) return judge_sorts(other, one);
    if (other.sort == SORT_BLOCK_ATOMIC && one.block != other.block) return RACE;
    if (is_atomic(other.sort)) return one.sort == SORT_SEED ? STALE_SEED : is_plain(one.sort) ? RACE : NO_CONFLICT;
    if (one.sort == SORT_MARK_TEST && other.sort == SORT_MARK) return STALE_MARK;
    return one.sort == SORT_STRONG_LOAD && other.sort == SORT_VOLATILE_STORE ? NO_CONFLICT : RACE;
}

// Whether a store writes what the stamped one wrote. That is in memory, unless it is another lane of this instruction.
static bool repeats(const Access *access, unsigned lane, Stamp mine, Stamp earlier) {
    unsigned other = earlier % WARP_SIZE;
    uint8_t bytes[MAX_ACCESS_BYTES];
    if (earlier - other != mine - lane || !has_lane(access->lanes, other) ||
        access->offsets[other] != access->offsets[lane])
        return stores_same(access, lane, access->region->bytes + access->offsets[lane]);
    stored_bytes(access, other, bytes);
    return stores_same(access, lane, bytes);
}

// Returns the note of which lanes of this warp wrote to a place the value that others wrote too.
static Lanes *agreeing_lanes(const Conflicts *conflicts, const Access *access, unsigned lane, bool adds) {
    Agreements *agreements = note_at(&conflicts->agreements, access->step->warp->id);
    uint64_t address = access->base + access->offsets[lane];
    for (unsigned i = 0; i < AGREEMENTS && i < agreements->count; i++)
        if (agreements->latest[i].address == address) return &agreements->latest[i].lanes;
    if (!adds) return NULL;
    unsigned slot = agreements->count++ % AGREEMENTS;
    agreements->latest[slot].address = address;
    agreements->latest[slot].lanes = 0;
    return &agreements->latest[slot].lanes;
}

// Threads that all write one value may also read it back: each has seen its own write.
static bool all_agree(const Conflicts *conflicts, const Pair *pair, Party me, Party other) {
    const Access *access = pair->access;
    unsigned lane = pair->lane;
    if (is_store(me.sort) && is_store(other.sort)) {
        if (!repeats(access, lane, pair->mine, pair->earlier)) return false;
        bool same_warp = other.block == me.block && other.thread / WARP_SIZE == me.thread / WARP_SIZE;
        *agreeing_lanes(conflicts, access, lane, true) |=
            LANE_BITS[lane] | (same_warp ? LANE_BITS[pair->earlier % WARP_SIZE] : 0);
        return true;
    }
    const Lanes *agreeing =
        is_atomic(me.sort) || is_atomic(other.sort) ? NULL : agreeing_lanes(conflicts, access, lane, false);
    return agreeing && has_lane(*agreeing, lane) &&
           (!is_store(me.sort) || repeats(access, lane, pair->mine, pair->earlier));
}

// Several reads of one write, or several writes under one read, have one cause.
static bool is_known(const Conflicts *conflicts, Severity severity, LineId one, LineId other) {
    for (size_t i = 0; i < conflicts->known_count; i++) {
        const KnownRace *known = &conflicts->known[i];
        if (known->severity <= severity && (known->lines[0] == one || known->lines[1] == other)) return true;
    }
    return conflicts->known_count == MAX_FINDINGS;
}

static const char *verb(AccessSort sort) {
    return is_atomic(sort) ? "atomically updated" : is_write(sort) ? "wrote" : "read";
}

// Whether the access is a store over what the same line stored before the last barrier.
static bool overwrites_settled(const Ordering *ordering, const Pair *pair) {
    const Access *access = pair->access;
    return access->kind == ACCESS_STORE && access->region->space == SPACE_SHARED &&
           pair->last_store >= ordering->horizon.launch && pair->last_store < *ordering->settled &&
           segment_of(ordering, pair->last_store)->line == line_of(access->step);
}

static const char *advice(const Ordering *ordering, const Pair *pair, Harm harm, Party first, Party second) {
    if (harm == SAME_VALUE)
        return "They write the same value, so this works on current cards. Let one thread write it, or use an atomic, "
               "to be safe.";
    if (harm == STALE_SEED)
        return "The atomic that follows corrects a stale value, so this works. Take care that nothing else relies on "
               "the value read.";
    if (harm == STALE_MARK)
        return "Every writer leaves the same mark, and a thread that misses it only writes it again, so this works. If "
               "just one thread may be the first, as when it counts or queues what it found, use atomicCAS.";
    if (first.block != second.block && (first.sort == SORT_BLOCK_ATOMIC || second.sort == SORT_BLOCK_ATOMIC))
        return "An atomic whose name ends in _block is atomic only among the threads of one block.";
    if (order_has_acquired(ordering) && !is_atomic(first.sort) && !is_atomic(second.sort))
        return "If a lock or a flag is meant to order them: the thread that goes first needs __threadfence() after its "
               "access, before it releases the lock or raises the flag. Otherwise they need a barrier, or an atomic.";
    if (is_write(first.sort) && !is_atomic(second.sort))
        return "Whichever comes last wins. Should these two threads have the same element at all? Check the index and "
               "its guard. If their values are meant to be combined, use an atomic such as atomicAdd.";
    if (first.line == second.line && !is_atomic(second.sort))
        return "This line reads and then writes, and other threads can come in between. If each thread should have its "
               "own element, check the index. If each reads another's, all the reads must be over before the writes "
               "start. If many update one value, use an atomic such as atomicAdd.";
    if (first.block != second.block)
        return "Blocks run in any order, and __syncthreads() does not reach across them. Write the results to another "
               "array, use an atomic, or end the kernel and launch a second.";
    if (overwrites_settled(ordering, pair) && !is_write(first.sort))
        return "The write replaces a value that slower threads may not have read yet. A barrier before the read does "
               "not prevent that: it takes another between the read and the next write, as at the end of a loop's "
               "body.";
    if (first.thread / WARP_SIZE == second.thread / WARP_SIZE)
        return "Even the threads of one warp need not run in step, so either can come first. Part the two with "
               "__syncthreads() or __syncwarp().";
    return "Either can come first, so the result can change from run to run. What must every thread have finished "
           "before the others go on? That is the place for __syncthreads().";
}

static void report_race(Conflicts *conflicts, const Pair *pair, Harm harm, Party first, Party second) {
    const Access *access = pair->access;
    Run *run = access->step->run;
    Severity severity = harm == RACE ? SEVERITY_ERROR : SEVERITY_WARNING;
    conflicts->known[conflicts->known_count++] = (KnownRace){{first.line, second.line}, severity};
    conflicts->raced_in_shared |= harm == RACE && access->region->space == SPACE_SHARED;
    bool same_block = first.block == second.block;
    Phrase other =
        same_block ? thread_in_block(run, second.thread, false) : thread_name(run, second.block, second.thread, false);
    Finding *finding = report(
        run, "race", severity, first.line, "%s %s %s, and %s %s it at %s, with %s.\n%s",
        thread_name(run, first.block, first.thread, true).text, verb(first.sort),
        element_name(run, access->region, access->offsets[pair->lane], access->bytes).text, other.text,
        verb(second.sort), first.line == second.line ? "this same line" : line_name(run, second.line, first.line).text,
        same_block ? "no barrier between them" : "nothing to order them",
        advice(&conflicts->ordering, pair, harm, first, second));
    if (finding) finding->other = place_of(run, second.line);
}

void judge_conflict(Conflicts *conflicts, const Pair *pair) {
    const Step *step = pair->access->step;
    const Segment *segment = segment_of(&conflicts->ordering, pair->earlier);
    Party me = {(uint32_t)step->warp->block->number, thread_of(step->warp, pair->lane), line_of(step), pair->sort};
    Party other = {segment->block, segment->warp * WARP_SIZE + pair->earlier % WARP_SIZE, segment->line, segment->sort};
    Harm harm = judge_sorts(me, other);
    if (!harm) return;
    // The finding goes where the read is, or else the plain write.
    Party first = other.sort < me.sort ? other : me, second = other.sort < me.sort ? me : other;
    if (is_known(conflicts, SEVERITY_ERROR, first.line, second.line)) return;
    if (harm != RACE && is_known(conflicts, SEVERITY_WARNING, first.line, second.line)) return;
    if (happens_before(&conflicts->ordering, pair->access, pair->lane, pair->earlier)) return;
    if (harm == RACE && all_agree(conflicts, pair, me, other)) harm = SAME_VALUE;
    if (harm == RACE || !is_known(conflicts, SEVERITY_WARNING, first.line, second.line))
        report_race(conflicts, pair, harm, first, second);
}
