// The builds that must be done before an exercise's cases can run. Each runs in a process of its own.
#pragma once
#include "course/judge/grade.h"
#include <limits.h>

typedef enum { PART_JUDGE, PART_PROGRAM, PART_COUNTED_PROGRAM, PART_COUNT } Part;

typedef struct {
    CaseResult result;
    char path[PATH_MAX]; // of what was built
} Prepared;

void prepare_part(const GradeOptions *options, const Verdict *verdict, Part part, Prepared *prepared);
