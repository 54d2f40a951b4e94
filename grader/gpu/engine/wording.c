#include "gpu/engine/wording.h"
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
    return thread_name(step->run, step->warp->block->number, thread_of(step->warp, lane), true);
}

Place place_of(const Run *run, LineId line) { return line ? *run->code->lines[line] : run->launch->kernel->place; }

Phrase line_name(const Run *run, LineId line, LineId from) {
    Place place = place_of(run, line), here = place_of(run, from);
    return strcmp(place.file, here.file) == 0 ? phrase("line %d", place.line)
                                              : phrase("%s:%d", basename(place.file), place.line);
}

bool same_place(const Place *one, const Place *other) {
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
