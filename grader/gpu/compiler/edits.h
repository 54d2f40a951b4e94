// Changes to a text, gathered while it is read and made all at once, so that what points into the text stays valid.
#pragma once
#include "base/text.h"

typedef struct {
    const char *start, *end;
} Slice;

// The two arguments that print a slice with "%.*s".
#define SLICE(slice) (int)((slice).end - (slice).start), (slice).start

typedef struct {
    struct Edit *items;
    size_t count;
} Edits; // starts zeroed

// Replaces a part of the text. An empty slice inserts; of two changes that overlap, only the first is made.
void edit(Edits *edits, Slice old, const char *pattern, ...) __attribute__((format(printf, 3, 4)));
void edit_delete(Edits *edits, Slice old);
// Appends `text`, into which every slice points, with the changes made, and frees them.
void edits_apply(Edits *edits, const char *text, Text *changed);
