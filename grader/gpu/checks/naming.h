// How findings name memory and what was done to it.
#pragma once
#include "gpu/engine/wording.h"

// "`tile`", "the 400-byte allocation from main.cu:12" or "a local variable"
Phrase region_name(const Run *run, const Region *region);
// "`tile[37]`" or "element 37 of the 400-byte allocation from main.cu:12", for an access of `bytes` at `offset`
Phrase element_name(const Run *run, const Region *region, int64_t offset, unsigned bytes);
// The size of the elements that element_name counts in.
size_t element_bytes(const Region *region, unsigned bytes);
// "read", "wrote" or "updated"
const char *access_verb(AccessKind kind);
