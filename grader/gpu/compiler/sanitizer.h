// Reads the log of Compute Sanitizer's memcheck.
#pragma once
#include "gpu/compiler/toolchain.h"

// Adds a finding for each report with a frame in one of the sources that are not trusted.
void read_sanitizer_log(const char *log, const Source *sources, size_t source_count, Findings *findings);
