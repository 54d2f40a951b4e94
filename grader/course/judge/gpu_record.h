// Turns the harness's log of a run on a real GPU into the report and findings that the virtual GPU would give.
#pragma once
#include "course/judge/trial_state.h"

// Makes trial->report, and findings, from what the harness logged on a real GPU: one rank's calls after another's.
void gpu_records_read(Trial *trial, Findings *findings);
