#include "gpu/compiler/edits.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

typedef struct Edit {
    Slice old;
    Text new;
    size_t order;
} Edit;

void edit(Edits *edits, Slice old, const char *pattern, ...) {
    Edit added = {.old = old, .order = edits->count};
    va_list arguments;
    va_start(arguments, pattern);
    text_add_list(&added.new, pattern, arguments);
    va_end(arguments);
    *APPEND(edits->items, edits->count) = added;
}

void edit_delete(Edits *edits, Slice old) { edit(edits, old, "%s", ""); }

static int in_text_order(const void *a, const void *b) {
    const Edit *first = a, *second = b;
    if (first->old.start != second->old.start) return first->old.start < second->old.start ? -1 : 1;
    bool first_inserts = first->old.start == first->old.end, second_inserts = second->old.start == second->old.end;
    if (first_inserts != second_inserts) return first_inserts ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

void edits_apply(Edits *edits, const char *text, Text *changed) {
    if (edits->count) qsort(edits->items, edits->count, sizeof(Edit), in_text_order);
    for (size_t i = 0; i < edits->count; i++) {
        Edit *next = &edits->items[i];
        if (next->old.start >= text) {
            text_append(changed, text, next->old.start - text);
            text_append(changed, text_string(&next->new), next->new.length);
            text = next->old.end;
        }
        text_free(&next->new);
    }
    text_append(changed, text, strlen(text));
    free(edits->items);
    *edits = (Edits){0};
}
