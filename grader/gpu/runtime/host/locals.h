// Local variables. clang's code puts zones around those whose address is taken, and describes them in each frame.
#pragma once
#include "gpu/protocol/host_notes.h"
#include <stdbool.h>

// Describes the variable of this frame that is nearest to an address in it. Returns false if the frame is damaged.
bool warpbook_describe_local(uint64_t address, HostObject *object);
// The same, for an address in the zones of a variable-length array.
void warpbook_describe_vla(uint64_t address, HostObject *object);
// Call it before frames are left without returning, since they then leave their zones behind.
void __asan_handle_no_return(void);
