// A request from its sending to its answer, with the errands that it brings in between.
#pragma once
#include "gpu/protocol/protocol.h"

extern Reply warpbook_state; // the last REPLY_DONE

// Returns the REPLY_DONE. Hold the lock.
Reply warpbook_converse(Request *request);
// Sends one of the library's own requests, which are not calls of the program. It takes the lock itself.
void warpbook_tell(Request *request);
// Greets the virtual GPU, unless that was done before. Hold the lock.
void warpbook_start_using_cuda(void);
// Call it in a forked child. As on real hardware, a child may use CUDA only if its parent had not yet.
void warpbook_leave_parent(void);
bool warpbook_forked_after_use(void);
bool warpbook_in_callback(void); // then no request may be sent

// The next request says how long the program has slept.
void warpbook_slept(uint64_t nanoseconds);
bool warpbook_has_slept(void); // since the last request
