// Words the races of a launch as findings.
#pragma once
#include "gpu/checks/races/conflicts.h"

// Adds a finding for each race that has its own cause, in the order in which things happened. No race is in doubt.
void report_races(const Conflicts *conflicts, Run *run);
