// The recipe for a .cu file's device code:
//   clang -> our passes -> opt -> our passes -> llc -> ptx_tidy
// The checked build only inlines small functions and lifts scalars into registers, because optimizing deletes bugs.
#pragma once
#include "gpu/compiler/job.h"

// Leaves PTX in JOB_OUTPUT.
bool device_code_compile(Job *job);
