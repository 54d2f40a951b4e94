// Loads, stores and atomics. The checkers see each access before it happens, and the observers after.
#include "gpu/checks/bounds.h"
#include "gpu/checks/ordering.h"
#include "gpu/checks/races.h"
#include "gpu/checks/taint.h"
#include "gpu/engine/arithmetic.h"
#include "gpu/engine/gather.h"
#include <float.h>
#include <math.h>

INLINE void load(const Access *access) {
    const Step *step = access->step;
    for (unsigned word = 0; word < word_count(access); word++) {
        _Alignas(64) Plane values;
        bool may_spill = access->is_regular && access->lanes != ALL_LANES;
        gather_word(access, access->region->bytes, word, may_spill ? values : output(step, word));
        if (may_spill) copy_lanes(output(step, word), values, access->lanes);
    }
    if (!access->region->all_clean) taint_load(access);
    if (!(step->in->flags & (FLAG_VOLATILE | FLAG_STRONG))) return;
    unsigned lane = first_lane(access->lanes);
    note_poll(step, access->base + access->offsets[lane], output(step, 0)[lane]);
    if (is_strong_load(access)) order_acquire(access, access->lanes);
}

INLINE void store(const Access *access) {
    const Step *step = access->step;
    for (unsigned word = 0; word < word_count(access); word++)
        scatter_word(access, access->region->bytes, word, input(step, 2 + word));
    taint_store(access);
    if (access->region->space == SPACE_LOCAL) {
        Warp *warp = step->warp;
        if (warp->stack_dirty < step->frame->stack_end) warp->stack_dirty = step->frame->stack_end;
        return;
    }
    step->run->changes++;
    if (step->in->flags & (FLAG_VOLATILE | FLAG_STRONG)) order_release(access, access->lanes);
}

void stored_bytes(const Access *access, unsigned lane, uint8_t *bytes) {
    for (unsigned byte = 0; byte < access->bytes; byte++)
        bytes[byte] = input(access->step, 2 + byte / 4)[lane] >> byte % 4 * 8;
}

bool stores_same(const Access *access, unsigned lane, const uint8_t *bytes) {
    uint8_t stored[MAX_ACCESS_BYTES];
    stored_bytes(access, lane, stored);
    return memcmp(stored, bytes, access->bytes) == 0;
}

static float flushed(float value) { return fabsf(value) < FLT_MIN ? copysignf(0, value) : value; }

static uint64_t floating_atomic(const Access *access, uint64_t old, uint64_t operand) {
    const Instruction *in = access->step->in;
    if (in->variant == ATOMIC_ADD && in->type.bits == 32 && !in->type.paired && access->region->space != SPACE_SHARED) {
        float sum = flushed(flushed(as_float(old)) + flushed(as_float(operand)));
        return isnan(sum) ? FLOAT_NAN : float_bits(sum);
    }
    FloatOperation operation = in->variant == ATOMIC_ADD   ? FLOAT_ADD
                               : in->variant == ATOMIC_MIN ? FLOAT_MIN
                                                           : FLOAT_MAX;
    return floating_arithmetic(&(Instruction){.variant = operation, .type = in->type}, (uint64_t[]){old, operand, 0});
}

// Returns the lanes that wrote, as a compare-and-swap that fails does not.
INLINE Lanes update(const Access *access, unsigned bytes) {
    const Step *step = access->step;
    const Instruction *in = step->in;
    Lanes wrote = access->lanes;
    EACH_LANE(lane, access->is_regular ? 0 : access->lanes)
    __builtin_prefetch(access->region->bytes + access->offsets[lane]);
    EACH_LANE(lane, access->lanes) {
        uint8_t *place = access->region->bytes + access->offsets[lane];
        uint64_t old = 0, operand = wide_input(step, 2, lane);
        memcpy(&old, place, bytes);
        uint64_t updated = is_floating(in->type) && in->variant <= ATOMIC_MAX
                               ? floating_atomic(access, old, operand)
                               : atomic_result(in->variant, in->type, old, operand, wide_input(step, 4, lane));
        memcpy(place, &updated, bytes);
        output(step, 0)[lane] = old;
        output(step, 1)[lane] = old >> 32;
        if (in->variant == ATOMIC_COMPARE_AND_SWAP && old != operand) wrote &= ~LANE_BITS[lane];
        if (low_bits(updated, in->type.bits) == old) continue;
        step->run->changes++;
        if (access->region->allocation && access->region->allocation->read_only) report_changed_input(access, lane);
    }
    return wrote;
}

static void atomic(const Access *access) {
    const Step *step = access->step;
    taint_atomic(access);
    order_release(access, access->bytes == 4 ? update(access, 4) : update(access, access->bytes));
    if (access->region->space == SPACE_LOCAL) step->warp->stack_dirty = step->warp->stack_capacity;
    if (!(step->in->flags & FLAG_RESULT_USED)) return;
    unsigned lane = first_lane(access->lanes);
    note_poll(step, access->base + access->offsets[lane], output(step, 0)[lane]);
    order_acquire(access, access->lanes);
}

static void count(const Access *access, const MemoryEvent *event, Counts *counts, bool is_first_part) {
    bool shared = access->region->space == SPACE_SHARED, stores = access->kind == ACCESS_STORE;
    if (access->kind == ACCESS_ATOMIC) {
        *(shared ? &counts->shared_atomics : &counts->global_atomics) += lane_count(access->lanes);
        return;
    }
    Traffic *total = shared ? (stores ? &counts->shared_stores : &counts->shared_loads)
                            : (stores ? &counts->global_stores : &counts->global_loads);
    Traffic traffic = access_traffic(shared, stores, event->bytes, event->lanes, event->offsets);
    total->requests += is_first_part;
    total->cost += traffic.cost;
    total->ideal += traffic.ideal;
}

// `seen` has a bit for each space that an earlier part of the same instruction touched.
static void observe(Access *access, unsigned *seen) {
    const Step *step = access->step;
    const Region *region = access->region;
    const LaunchObserver *observer = &step->run->launch->observer;
    bool shared = region->space == SPACE_SHARED;
    void (*tell)(void *, const MemoryEvent *) = shared ? observer->shared_access : observer->global_access;
    if ((!shared && !region->allocation) || (!tell && !step->run->lines)) return;
    EACH_LANE(lane, shared ? access->lanes : 0) access->offsets[lane] += region->shared_offset;
    MemoryEvent event = {
        .kind = access->kind,
        .is_volatile = step->in->flags & FLAG_VOLATILE,
        .allocation = region->allocation,
        .array = shared ? region->name : region->allocation->name,
        .bytes = access->bytes,
        .lanes = access->lanes,
        .offsets = access->offsets,
        .block = step->warp->block->number,
        .warp = step->warp->index,
        .place = step->run->code->lines[line_of(step)],
    };
    if (step->run->lines && region->space != SPACE_CONST)
        count(access, &event, &step->run->lines[line_of(step)], !(*seen >> region->space & 1));
    *seen |= 1u << region->space;
    if (tell) tell(observer->context, &event);
}

VECTORIZED void execute_access(const Step *step) {
    const Instruction *in = step->in;
    Addresses addresses = {input(step, 0), input(step, 1), in->immediate};
    if (step->frame->tainted_planes) {
        taint_use(step, in->in[0], step->lanes);
        taint_use(step, in->in[1], step->lanes);
        taint_clear_outputs(step);
    }
    Access access;
    access.step = step;
    access.kind = in->op - OP_LOAD;
    access.bytes = in->bytes;
    Lanes pending = step->lanes, done = 0;
    for (unsigned seen = 0; next_access(&access, &addresses, &pending); done |= access.lanes) {
        const Region *region = access.region;
        if (region->space == SPACE_SHARED || region->space == SPACE_GLOBAL) check_races(&access);
        if (access.kind == ACCESS_STORE && region->allocation && region->allocation->read_only)
            check_input_kept(&access);
        if (access.kind == ACCESS_LOAD) load(&access);
        else if (access.kind == ACCESS_STORE) store(&access);
        else atomic(&access);
        observe(&access, &seen);
    }
    for (int i = 0; done != step->lanes && i < in->output_count; i++)
        EACH_LANE(lane, step->lanes & ~done) output(step, i)[lane] = 0;
    if (access.kind == ACCESS_LOAD) return;
    LineId line = line_of(step), *lines = step->warp->departures.last_store;
    EVERY_LANE(lane) lines[lane] = step->lanes & LANE_BITS[lane] ? line : lines[lane];
}

bool read_for_lane(const Step *step, unsigned lane, uint64_t address, unsigned bytes, void *value) {
    static const Plane zeros;
    Access access = {.step = step, .kind = ACCESS_LOAD, .bytes = bytes};
    Lanes pending = LANE_BITS[lane];
    if (!next_access(&access, &(Addresses){zeros, zeros, address}, &pending)) return false;
    taint_use_memory(&access, lane);
    memcpy(value, access.region->bytes + access.offsets[lane], bytes);
    return true;
}
