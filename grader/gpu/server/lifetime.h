// The start of a process, and its end: its last work, its crash if it had one, and what it left undone.
#pragma once
#include "gpu/server/process.h"

// Returns NULL if there is no room. `control` is as for link_open.
Process *process_admit(Server *server, int socket, int control);
// Ends and frees the process at this index in the server's list.
void process_dismiss(Server *server, int index);
