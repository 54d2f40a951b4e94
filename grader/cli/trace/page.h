// The page that steps through the memory accesses of each launch's first warp. Lesson 4's figure is cut from it.
#pragma once
#include "gpu/report/report.h"

// The report must be `counted` and `traced`. The page needs no other file. On failure errno says why.
bool trace_page_write(const char *path, const VgpuReport *report);
