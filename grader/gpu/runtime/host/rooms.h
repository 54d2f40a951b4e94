// Where the host arrays of a copy end. The virtual GPU refuses a copy that runs past one, and the program goes on.
#pragma once
#include "gpu/protocol/protocol.h"

// Sets the room of both sides. Stops the program if a side starts in forbidden memory. Puts the filler into what is
// unset of a local source.
void warpbook_find_rooms(Request *copy);
