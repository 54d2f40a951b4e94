// Leaves word of a mistake in the mailbox, with the calls that are in progress.
#pragma once
#include "gpu/protocol/host_notes.h"

void warpbook_warn(HostMistake *mistake, const char *function);
// Ends the process, since nothing that it did after this could be relied on. `function` may be NULL.
_Noreturn void warpbook_stop(HostMistake *mistake, const char *function);
