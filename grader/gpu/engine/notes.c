#include "gpu/engine/notes.h"
#include "base/memory.h"
#include <stdlib.h>

void *notes_make(Notes *notes, size_t id, size_t bytes) {
    while (notes->count <= id) *APPEND(notes->items, notes->count) = NULL;
    if (!notes->items[id]) notes->items[id] = allocate(1, bytes);
    return notes->items[id];
}

void notes_free(Notes *notes, void (*clear)(void *note)) {
    for (size_t id = 0; id < notes->count; id++) {
        if (clear && notes->items[id]) clear(notes->items[id]);
        free(notes->items[id]);
    }
    free(notes->items);
    *notes = (Notes){0};
}
