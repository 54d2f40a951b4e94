#include "gpu/checks/wording.h"
#include <inttypes.h>
#include <stdlib.h>

Phrase phrase(const char *pattern, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(result.text, sizeof result.text, pattern, arguments);
    va_end(arguments);
    return result;
}

static Phrase coordinates(uint64_t number, const unsigned *sizes) {
    unsigned index[3];
    split_index(number, sizes, index);
    if (sizes[2] > 1) return phrase("(%u, %u, %u)", index[0], index[1], index[2]);
    return sizes[1] > 1 ? phrase("(%u, %u)", index[0], index[1]) : phrase("%u", index[0]);
}

Phrase thread_in_block(const Run *run, unsigned thread, bool capital) {
    return phrase("%s %s", capital ? "Thread" : "thread", coordinates(thread, run->launch->block).text);
}

Phrase block_name(const Run *run, uint64_t block) {
    return phrase("block %s", coordinates(block, run->launch->grid).text);
}

Phrase thread_name(const Run *run, uint64_t block, unsigned thread, bool capital) {
    const unsigned *grid = run->launch->grid;
    Phrase alone = thread_in_block(run, thread, capital);
    return (grid[0] | grid[1] | grid[2]) == 1 ? alone : phrase("%s of %s", alone.text, block_name(run, block).text);
}

Phrase step_thread(const Step *step, unsigned lane) {
    return thread_name(step->run, step->warp->block->number, step->warp->index * WARP_SIZE + lane, true);
}

static const char *own_name(const Region *region) {
    return region->allocation && region->allocation->name[0] ? region->allocation->name : region->name;
}

Phrase region_name(const Run *run, const Region *region) {
    if (region->space == SPACE_LOCAL) return phrase("a local variable");
    if (region->space == SPACE_PARAM) return phrase("the kernel's arguments");
    if (!region->allocation) return phrase("`%s`", region->name);
    OWNED char *description = heap_describe(run->code->heap, region->allocation);
    return phrase("%s", description);
}

size_t element_bytes(const Region *region, unsigned bytes) {
    return region->allocation && region->allocation->element_size ? region->allocation->element_size : bytes;
}

static Phrase subscripts(ArrayShape shape, int64_t index) {
    Phrase inner = {""};
    for (size_t axis = shape.rank - 1; axis; index /= shape.sizes[axis--])
        inner = phrase("[%zu]%s", index % shape.sizes[axis], inner.text);
    return phrase("[%" PRId64 "]%s", index, inner.text);
}

Phrase element_name(const Run *run, const Region *region, int64_t offset, unsigned bytes) {
    if (region->space == SPACE_LOCAL) return phrase("an element of a local array");
    int64_t each = element_bytes(region, bytes), index = (offset < 0 ? offset + 1 : offset) / each - (offset < 0);
    if (!index && region->size == (size_t)each) return region_name(run, region);
    bool is_declared = !region->allocation || region->allocation->kind == MEMORY_SYMBOL;
    ArrayShape shape = is_declared && index >= 0 ? guess_shape(run, region->size / each) : (ArrayShape){.rank = 1};
    if (own_name(region) && shape.rank) return phrase("`%.63s%s`", own_name(region), subscripts(shape, index).text);
    return phrase("%s %" PRId64 " of %s", each == 1 ? "byte" : "element", index, region_name(run, region).text);
}

Place place_of(const Run *run, LineId line) { return line ? *run->code->lines[line] : run->launch->kernel->place; }

Phrase line_name(const Run *run, LineId line, LineId from) {
    Place place = place_of(run, line), here = place_of(run, from);
    return strcmp(place.file, here.file) == 0 ? phrase("line %d", place.line)
                                              : phrase("%s:%d", basename(place.file), place.line);
}

const char *access_verb(AccessKind kind) {
    return kind == ACCESS_LOAD ? "read" : kind == ACCESS_STORE ? "wrote" : "updated";
}

static bool same_place(const Place *one, const Place *other) {
    return one->line == other->line && strcmp(one->file, other->file) == 0;
}

Finding *reported(const Run *run, const char *kind, Severity severity, LineId line) {
    const Place *place = line ? run->code->lines[line] : &run->launch->kernel->place;
    for (Finding *known = run->findings->items; known < run->findings->items + run->findings->count; known++)
        if (known->severity == severity && same_place(&known->place, place) && strcmp(known->kind, kind) == 0)
            return known;
    return NULL;
}

static Finding *report_list(Run *run, const char *kind, Severity severity, LineId line, const char *pattern,
                            va_list arguments) {
    Finding *finding = findings_add(run->findings, kind, severity, place_of(run, line), "%s", "");
    if (finding) vsnprintf(finding->message, sizeof finding->message, pattern, arguments);
    return finding;
}

Finding *report(Run *run, const char *kind, Severity severity, LineId line, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    Finding *finding = report_list(run, kind, severity, line, pattern, arguments);
    va_end(arguments);
    return finding;
}

void stop(Run *run, LaunchResult result, const char *kind, LineId line, const char *pattern, ...) {
    if (has_stopped(run)) return;
    run->result = result;
    va_list arguments;
    va_start(arguments, pattern);
    report_list(run, kind, SEVERITY_ERROR, line, pattern, arguments);
    va_end(arguments);
}

void stop_for_memory(Run *run, LineId line) {
    size_t limit = heap_touch_limit(run->code->heap);
    stop(run, LAUNCH_MEMORY_LIMIT, "memory-limit", line,
         "`%.200s` touched more memory than the virtual GPU may use%s.\n"
         "Check the sizes that the program allocates, and the indexes that the kernel computes.",
         run->launch->kernel->name, limit == SIZE_MAX ? "" : phrase(" here, %zu MiB", limit >> 20).text);
}

static bool involves(const Finding *finding, const Place *place) {
    return same_place(&finding->place, place) || same_place(&finding->other, place);
}

// A thread that reads too early finds memory unwritten, and an error says all that a warning would.
static bool follows_from(const Finding *effect, const Finding *cause) {
    if (cause->severity != SEVERITY_ERROR || effect == cause) return false;
    bool is_race = strcmp(cause->kind, "race") == 0;
    if (strcmp(effect->kind, "uninitialized") == 0) return is_race && involves(cause, &effect->place);
    if (strcmp(effect->kind, "barrier") == 0)
        return effect->severity == SEVERITY_WARNING && strcmp(cause->kind, "barrier") == 0;
    bool is_lesser_race = effect->severity == SEVERITY_WARNING && strcmp(effect->kind, "race") == 0;
    return is_lesser_race && is_race && (involves(cause, &effect->place) || involves(cause, &effect->other));
}

static bool has_cause(const Run *run, const Finding *effect) {
    for (int i = 0; i < run->findings->count; i++)
        if (follows_from(effect, &run->findings->items[i])) return true;
    return false;
}

static bool is_explained(const HeapChecks *checks, const Finding *finding) {
    for (const Origin *origin = checks->origins + FIRST_ORIGIN;
         origin < checks->origins + FIRST_ORIGIN + checks->origin_count; origin++)
        if (origin->is_explained && strcmp(origin->finding.message, finding->message) == 0) return true;
    return false;
}

void deliver_findings(const Run *run, Findings *findings) {
    if (!run->findings->count) return;
    HeapChecks *checks = heap_checks(run->code->heap);
    for (Origin *origin = checks->origins + FIRST_ORIGIN;
         origin < checks->origins + FIRST_ORIGIN + checks->origin_count; origin++)
        if (origin->launch == run->number)
            origin->is_explained =
                has_cause(run, &origin->finding) || (origin->space == SPACE_SHARED && run->raced_in_shared);
    for (const Finding *finding = run->findings->items; finding < run->findings->items + run->findings->count;
         finding++) {
        Finding *added =
            has_cause(run, finding) || is_explained(checks, finding)
                ? NULL
                : findings_add(findings, finding->kind, finding->severity, finding->place, "%s", finding->message);
        if (added) added->other = finding->other;
    }
}
