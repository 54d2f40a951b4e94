// Puts the filler into new memory, and keeps a word that was partly written from looking like it.
#pragma once
#include "gpu/memory/filler.h"

// Does nothing to more than MAX_FILLED_BYTES.
void warpbook_fill(uint64_t address, uint64_t bytes);
// Call it just before or after a write. The byte written may happen to be the filler's own, so the word's others
// change.
void warpbook_spoil_filler(uint64_t address, uint64_t bytes);
