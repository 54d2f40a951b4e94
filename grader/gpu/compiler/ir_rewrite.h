// Rewrites the text of clang's unoptimized LLVM IR where LLVM's PTX would differ from nvcc's in a way that shows.
// New code goes into appended helpers or named values, so none of the numbered values has to change.
#pragma once
#include "gpu/compiler/job.h"

// A comment that reaches the PTX, before a call that nvcc would refuse. The function's name follows.
#define HOST_ONLY_MARK "// host only: "

// Takes `ir` apart as it reads it.
bool ir_rewrite(Job *job, char *ir, Text *rewritten);
