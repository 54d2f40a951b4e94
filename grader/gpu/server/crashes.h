// Explains a crash of host code, from what the process left in its mailbox.
#pragma once
#include "gpu/server/process.h"

void explain_crash(Process *process, const Crash *crash);
