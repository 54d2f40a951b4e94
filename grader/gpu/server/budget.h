// The set-up's limits on steps, calls and memory. Passing one is a finding, and stops every process.
#pragma once
#include "gpu/server/server.h"

enum { BYTES_PER_STEP = 256 }; // that are copied, set or searched

// Counts work against the step limit. Returns false once the program is stopped.
bool server_spend(Server *server, uint64_t steps, Site site);
// Returns false, having stopped the program, if it may make no more calls.
bool server_allows_call(Server *server, Site site);
void server_out_of_memory(Server *server, Site site);
