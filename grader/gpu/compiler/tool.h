// Runs a compiler or a linker for a job, under limits, and decides whose fault a failure is.
#pragma once
#include "gpu/compiler/job.h"

#define JOB_DEPENDENCIES "warpbook-dependencies"

// Frees `argv`. The tool's messages go to the log and become findings, and the files that it lists in JOB_DEPENDENCIES
// become inputs. On failure the result's status says whose fault it was.
bool tool_run(Job *job, Strings *argv);
