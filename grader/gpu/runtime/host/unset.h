// Local variables that nothing has set. clang starts them with a pattern of its own, which is also a likely value: all
// ones for a float, and 0xaa in each byte otherwise. So the shadow remembers which words of an array still hold it, and
// they get the filler only when they are about to be uploaded.
#pragma once
#include <stdint.h>

enum { NOT_A_MEMSET = -1 };

// Call it before any write in bulk, and before a store to a word that the shadow remembers.
void warpbook_note_write(uint64_t address, uint64_t bytes, int memset_byte);
// `pattern` is clang's for the type of these bytes, or 0 if that is unknown.
void warpbook_fill_unset(uint64_t address, uint64_t bytes, uint32_t pattern);
