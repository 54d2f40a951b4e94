// Where taint comes from, how memory keeps it, and the findings when it is used.
#include "gpu/checks/taint.h"
#include "gpu/checks/wording.h"
#include "gpu/engine/gather.h"

enum { LONGEST_PADDING = 12, LARGEST_STRUCT = 256 };

static Origin *origin_of(const Run *run, Taint taint) { return &heap_checks(run->code->heap)->origins[taint / 2]; }

// Finds or makes the origin for a line. `fresh` is set to its finding if that needs wording. Returns 0 if there is no
// room, which leaves the value untainted.
static Taint origin_at(Run *run, LineId line, Space space, bool is_padding, Finding **fresh) {
    HeapChecks *checks = heap_checks(run->code->heap);
    const Place *key = run->code->lines[line];
    size_t index = FIRST_ORIGIN, end = FIRST_ORIGIN + checks->origin_count;
    for (; index < end; index++) {
        const Origin *known = &checks->origins[index];
        if (known->key == key && known->is_padding == is_padding && known->space == space) break;
    }
    *fresh = NULL;
    if (index == MAX_ORIGINS) return 0;
    checks->origin_count += index == end;
    Origin *origin = &checks->origins[index];
    if (origin->launch != run->number) {
        *origin = (Origin){.key = key,
                           .is_padding = is_padding,
                           .space = space,
                           .launch = run->number,
                           .finding = {.kind = "uninitialized", .place = place_of(run, line)}};
        *fresh = &origin->finding;
    }
    return 2 * index;
}

static void report_taint(Run *run, Taint taint) {
    Origin *origin = origin_of(run, taint);
    if (!taint || origin->is_explained || origin->reported_in == run->number) return;
    // An array that was never set is one mistake, however many lines read it.
    bool is_known = array_was_reported(heap_checks(run->code->heap), origin, run->number);
    origin->reported_in = run->number;
    if (is_known) return;
    findings_add(run->findings, origin->finding.kind, SEVERITY_ERROR, origin->finding.place, "%s",
                 origin->finding.message);
}

Taint taint_placed(const Step *step, unsigned lane, Taint taint) {
    if (taint / 2 != UNSET_VARIABLE / 2) return taint;
    // A member that was never set is as good as padding, once its struct is stored whole.
    const Instruction *in = step->in;
    bool is_padding = in->op == OP_STORE && (8 * in->bytes > in->type.bits || in->flags & FLAG_AGGREGATE);
    Finding *fresh;
    Taint placed = origin_at(step->run, line_of(step), SPACE_REGISTER, is_padding, &fresh);
    if (fresh)
        snprintf(fresh->message, sizeof fresh->message,
                 "%s used a local variable here before anything was assigned to it.\n"
                 "A local variable starts out with garbage. Give it a value on every path through the code: a sum "
                 "starts at 0.",
                 step_thread(step, lane).text);
    return placed ? placed | taint % 2 : 0;
}

void taint_use(const Step *step, PlaneId plane, Lanes lanes) {
    const Frame *frame = step->frame;
    EACH_LANE(lane, frame->tainted_planes ? frame->tainted[plane] & lanes : 0)
    report_taint(step->run, taint_placed(step, lane, frame->taints[plane].lanes[lane].taint));
}

void taint_undefined(const Step *step) {
    EACH_LANE(lane, step->lanes)
    for (int i = 0; i < step->in->output_count; i++)
        taint_set(step->frame, step->in->out[i], lane, (LaneTaint){UINT32_MAX, UNSET_VARIABLE});
}

LaneTaint absent_lane_taint(const Step *step, unsigned lane, unsigned source) {
    Finding *fresh;
    Taint taint = origin_at(step->run, line_of(step), SPACE_GENERIC, false, &fresh);
    const char *why = !has_lane(step->warp->lanes, source)   ? "does not exist, as the block does not fill this warp"
                      : !has_lane(step->warp->alive, source) ? "had already left the kernel"
                                                             : "the mask does not name";
    if (fresh) {
        snprintf(fresh->kind, sizeof fresh->kind, "barrier");
        snprintf(
            fresh->message, sizeof fresh->message,
            "%s shuffled a value from lane %u, which %s, and the value was used.\n"
            "A shuffle from a lane that takes no part gives an undefined value. Let all 32 lanes take part, the spare "
            "ones with a harmless value such as 0.",
            step_thread(step, lane).text, source, why);
    }
    return (LaneTaint){UINT32_MAX, taint | 1};
}

static const char *unwritten_advice(const Region *region, size_t offset) {
    const Allocation *allocation = region->allocation;
    if (region->space == SPACE_LOCAL)
        return "A local array starts out with garbage. Set every element that is read later, as `= {0}` does.";
    if (region->space == SPACE_SHARED)
        return "Shared memory starts out with garbage in every block. Each element that is read must be written first, "
               "those of spare threads and of a halo too.";
    if (allocation->pitch && offset % allocation->pitch >= allocation->row_bytes)
        return "That is the padding at the end of a row. Rows from cudaMallocPitch lie `pitch` bytes apart, not their "
               "width.";
    if (allocation->pitch)
        return "Rows from cudaMallocPitch lie `pitch` bytes apart, so they must be filled with cudaMemcpy2D.";
    return "New device memory holds garbage, not zeros. Was all of it copied or set before this launch? Sizes are in "
           "bytes.";
}

// Returns the taint of a byte whose mark is not clean.
static Taint byte_taint(const Access *access, unsigned lane, uint8_t mark, bool is_padding) {
    if (mark) return mark;
    const Step *step = access->step;
    Finding *fresh;
    Taint taint = origin_at(step->run, line_of(step), access->region->space, is_padding, &fresh);
    if (fresh && access->region->space != SPACE_LOCAL) origin_of(step->run, taint)->array = access->base;
    if (fresh)
        snprintf(fresh->message, sizeof fresh->message, "%s %s %s, which nothing had written.\n%s",
                 step_thread(step, lane).text, access_verb(access->kind),
                 element_name(step->run, access->region, access->offsets[lane], access->bytes).text,
                 unwritten_advice(access->region, access->offsets[lane]));
    return taint;
}

INLINE uint32_t clean_word(const Access *access) {
    return region_clean(access->region) * (access->bytes < 4 ? 0x0101u >> (16 - 8 * access->bytes) : 0x01010101u);
}

INLINE Lanes unclean_lanes(const Access *access) {
    uint32_t clean = clean_word(access);
    _Alignas(64) Plane marks = {0};
    Lanes lanes = 0;
    for (unsigned word = 0; !access->region->all_clean && word < word_count(access); word++) {
        gather_word(access, access->region->marks, word, marks);
        EVERY_LANE(lane) lanes |= all_if(marks[lane] != clean) & LANE_BITS[lane];
    }
    return lanes & access->lanes;
}

// Whether unwritten bytes lie between the rows of a matrix, or in a small gap such as structs have in each element.
static bool lies_in_padding(const Region *region, size_t offset) {
    const Allocation *allocation = region->allocation;
    if (!allocation) return false;
    if (allocation->pitch && offset % allocation->pitch >= allocation->row_bytes) return true;
    size_t start = offset, end = offset;
    while (start && offset - start <= LONGEST_PADDING && !region->marks[start - 1]) start--;
    while (end < region->size && end - offset <= LONGEST_PADDING && !region->marks[end]) end++;
    if (!start || end - start > LONGEST_PADDING) return false;
    size_t before = start < LARGEST_STRUCT ? start : LARGEST_STRUCT;
    return end < region->size || memchr(region->marks + start - before, 0, before);
}

VECTORIZED void taint_load(const Access *access) {
    const Step *step = access->step;
    uint8_t clean = region_clean(access->region);
    EACH_LANE(lane, unclean_lanes(access)) {
        const uint8_t *marks = access->region->marks + access->offsets[lane];
        bool is_padding = step->in->flags & FLAG_AGGREGATE || memchr(marks, clean, access->bytes) ||
                          lies_in_padding(access->region, access->offsets[lane]);
        LaneTaint words[MAX_OUTPUTS] = {0};
        for (unsigned byte = 0; byte < access->bytes; byte++) {
            LaneTaint *word = &words[byte / 4];
            if (marks[byte] == clean) continue;
            if (!word->bits) word->taint = byte_taint(access, lane, marks[byte], is_padding);
            word->bits |= 0xffu << byte % 4 * 8;
        }
        for (int i = 0; i < step->in->output_count; i++) taint_set(step->frame, step->in->out[i], lane, words[i]);
    }
}

void taint_use_memory(const Access *access, unsigned lane) {
    const Region *region = access->region;
    for (unsigned byte = 0; !region->all_clean && byte < access->bytes; byte++) {
        uint8_t mark = region->marks[access->offsets[lane] + byte];
        if (mark != region_clean(region)) report_taint(access->step->run, byte_taint(access, lane, mark, false));
    }
}

INLINE void mark_clean(const Access *access) {
    if (access->region->all_clean) return;
    access->region->newly_marked += lane_count(access->lanes) * access->bytes;
    uint32_t clean = clean_word(access);
    _Alignas(64) Plane marks;
    EVERY_LANE(lane) marks[lane] = clean;
    for (unsigned word = 0; word < word_count(access); word++) scatter_word(access, access->region->marks, word, marks);
}

// A result in global memory is a use. A mere copy is left marked, unless the host may overwrite it unseen.
static void store_tainted(const Access *access, unsigned lane, size_t offset, LaneTaint value) {
    Region *region = access->region;
    Run *run = access->step->run;
    const Allocation *allocation = region->allocation;
    if (access->bytes < 4 && !(value.bits &= (1u << 8 * access->bytes) - 1)) return;
    if (!(value.taint = taint_placed(access->step, lane, value.taint))) return;
    bool is_hosts = allocation && (allocation->kind == MEMORY_PINNED || allocation->kind == MEMORY_MANAGED);
    if (allocation && (value.taint & 1 || is_hosts)) {
        if (value.taint & 1 || !origin_of(run, value.taint)->is_padding) report_taint(run, value.taint);
        return;
    }
    region->all_clean = false;
    for (; value.bits; value.bits >>= 8, offset++)
        if (value.bits & 0xff) region->marks[offset] = value.taint;
}

VECTORIZED void taint_store(const Access *access) {
    const Frame *frame = access->step->frame;
    const Instruction *in = access->step->in;
    mark_clean(access);
    for (int i = 2; frame->tainted_planes && i < in->input_count; i++)
        EACH_LANE(lane, frame->tainted[in->in[i]] & access->lanes)
    store_tainted(access, lane, access->offsets[lane] + 4 * (i - 2), frame->taints[in->in[i]].lanes[lane]);
}

void taint_atomic(const Access *access) {
    const Step *step = access->step;
    for (int i = 2; i < step->in->input_count; i++) taint_use(step, step->in->in[i], access->lanes);
    Lanes unclean = unclean_lanes(access);
    if (!unclean) return;
    bool uses_old = step->in->variant != ATOMIC_EXCHANGE || step->in->flags & FLAG_RESULT_USED;
    EACH_LANE(lane, uses_old ? unclean : 0) taint_use_memory(access, lane);
    mark_clean(access);
}
