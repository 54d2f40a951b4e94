// Puts into words what the checks inside a process have left in its mailbox. None of it is believed: at worst a program
// accuses itself.
#pragma once
#include "gpu/server/process.h"

// Adds those that are new since the last call.
void report_host_warnings(Process *process);
// For a process that is gone. Returns false if it did not stop at a mistake.
bool report_host_error(Process *process);
void report_host_leaks(Process *process);
