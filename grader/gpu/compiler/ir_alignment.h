// nvcc reads or writes the fields of a float4 or a float2 with one access, which faults if the struct is misaligned.
// The checked build keeps them apart, so it tests the address of each first field.
#pragma once
#include "gpu/compiler/job.h"

// Works on opt's output, and takes `ir` apart as it reads it.
bool ir_check_alignment(Job *job, char *ir, Text *rewritten);
