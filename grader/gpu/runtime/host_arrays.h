// Where host arrays end, so that a copy that runs past one can be named. The compiler knows for an array that the call
// names. For the heap, the program's malloc is replaced by one that remembers, which every library then uses too.
#pragma once
#include "gpu/protocol/protocol.h"

// Sets the room of both sides of a copy.
void warpbook_find_rooms(Request *copy);
// The bytes from `address` to the end of its array from malloc, or 0 if that is not known.
uint64_t warpbook_room_on_heap(uint64_t address);
