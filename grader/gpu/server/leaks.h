// Finds the device, pinned and managed memory that a process never freed.
#pragma once
#include "gpu/server/process.h"

// Gives one warning for each line that allocated some.
void report_leaks(Process *process);
