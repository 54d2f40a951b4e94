// What the virtual GPU asks of the program, whose memory, output and functions it cannot reach by itself.
#pragma once
#include "gpu/protocol/protocol.h"

// Hold the lock: an errand works on the mailbox's window.
void warpbook_do_errand(const Reply *errand);
