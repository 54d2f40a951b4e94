// Findings of a launch, and the phrases that they share. Phrases are returned by value, to be used in one expression.
#pragma once
#include "gpu/engine/machine.h"

typedef struct {
    char text[320];
} Phrase;

Phrase phrase(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
// "Thread (3, 1)", "block 7", and "Thread 3 of block 7"; a grid of one block has no "of block".
Phrase thread_in_block(const Run *run, unsigned thread, bool capital);
Phrase block_name(const Run *run, uint64_t block);
Phrase thread_name(const Run *run, uint64_t block, unsigned thread, bool capital);
// The same for a lane of the step's warp, with a capital.
Phrase step_thread(const Step *step, unsigned lane);
// "`tile`", "the 400-byte allocation from main.cu:12" or "a local variable"
Phrase region_name(const Run *run, const Region *region);
// "`tile[37]`" or "element 37 of the 400-byte allocation from main.cu:12", for an access of `bytes` at `offset`
Phrase element_name(const Run *run, const Region *region, int64_t offset, unsigned bytes);
// The size of the elements that element_name counts in.
size_t element_bytes(const Region *region, unsigned bytes);
enum { MAX_RANK = 4 };
typedef struct {
    size_t rank, sizes[MAX_RANK];
} ArrayShape;
// shapes.c. Returns the dimensions of a declared array of `count` elements; the rank is 0 if there are several choices.
ArrayShape guess_shape(const Run *run, size_t count);
// "line 12", with its file if that differs from the file of `from`
Phrase line_name(const Run *run, LineId line, LineId from);
// "read", "wrote" or "updated"
const char *access_verb(AccessKind kind);

Place place_of(const Run *run, LineId line);
// Returns the finding of this kind and severity at a line, or NULL. Ask before wording one that many threads may hit.
Finding *reported(const Run *run, const char *kind, Severity severity, LineId line);
// Returns NULL if there is such a finding already.
Finding *report(Run *run, const char *kind, Severity severity, LineId line, const char *pattern, ...)
    __attribute__((format(printf, 5, 6)));
// Ends the launch with an error.
void stop(Run *run, LaunchResult result, const char *kind, LineId line, const char *pattern, ...)
    __attribute__((format(printf, 5, 6)));
void stop_for_memory(Run *run, LineId line);
// Hands on the launch's findings, less those that merely follow from another.
void deliver_findings(const Run *run, Findings *findings);

// Turns a number that counts x fastest into coordinates.
static inline void split_index(uint64_t number, const unsigned *sizes, unsigned *index) {
    for (int axis = 0; axis < 3; number /= sizes[axis++]) index[axis] = number % sizes[axis];
}
