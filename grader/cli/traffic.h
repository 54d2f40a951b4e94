// The memory traffic that `warpbook run --profile` counted, for people and as JSON.
#pragma once
#include "gpu/report/report.h"

// Prints each line's cost beside its ideal, the most wasteful first.
void print_traffic(FILE *stream, const VgpuReport *report);
json_t *launches_to_json(const VgpuReport *report);
json_t *lines_to_json(const VgpuReport *report);
