// Prepares llc's PTX for the virtual GPU: lines only in the user's files, named as findings show them, no DWARF,
// and a NUL at the end. Rejects what ptxas would: a device function that is called but not defined in the file.
#pragma once
#include "gpu/compiler/job.h"

// Changes a file in the job's folder.
bool ptx_tidy(Job *job, const char *file);
