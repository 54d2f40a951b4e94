// The judge's end of harness/exchange.h.
#pragma once
#include "course/judge/trial_state.h"

// Writes the case for one rank to `path`. Returns the open file, which the program cannot swap for another.
int exchange_write(Trial *trial, int rank, const char *path);
// Reads it back into trial->exchanges and the arrays, and closes it.
void exchange_read(Trial *trial, int rank, int fd);
