// What an observer keeps about each region, block, warp or frame: a table by their `id`. A zeroed Notes is empty.
#pragma once
#include <stddef.h>

typedef struct {
    void **items; // NULL where there is no note
    size_t count;
} Notes;

// Returns the note for an id, making one of `bytes` zeros if there is none. It never moves.
void *notes_make(Notes *notes, size_t id, size_t bytes);
// Leaves the table empty. `clear`, if not NULL, frees what one note points to.
void notes_free(Notes *notes, void (*clear)(void *note));

// For a note that has been made.
static inline void *note_at(const Notes *notes, size_t id) { return notes->items[id]; }
