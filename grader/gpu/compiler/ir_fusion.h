// Chooses which products are fused with the sums that they feed, as nvcc does: those that feed nothing else.
// That decides the last bit of most floating-point results. LLVM would fuse every one.
#pragma once
#include "gpu/compiler/job.h"

// Works on opt's output, and takes `ir` apart as it reads it.
bool ir_choose_fusions(Job *job, char *ir, Text *rewritten);
