// The virtual GPU's side of the CUDA runtime: it lets processes in and answers their calls, one at a time.
#pragma once
#include "gpu/server/server.h"

// Lets processes in through `door` and answers them, until `control` becomes readable.
void server_serve(Server *server, int door, int control);
// Ends the processes that are left, and completes the report.
void server_finish(Server *server);
