// Prepares llc's PTX for the virtual GPU: lines only in the student's files, named as findings show them, no DWARF,
// and a NUL at the end. Rejects what ptxas would: a device function that is called but not defined in the file.
#pragma once
#include "gpu/compiler/job.h"

// Takes `ptx` apart as it reads it.
bool ptx_tidy(Job *job, char *ptx, Text *tidied);
