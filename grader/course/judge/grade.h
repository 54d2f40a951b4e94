// Grades answers: builds each, runs its cases side by side, and gives a verdict.
#pragma once
#include "course/judge/grade_options.h"
#include "course/judge/verdict.h"

// Calls `finished`, if given, for each verdict in order as soon as it is known. Forks, so call it from one thread.
void grade_answers(const GradeOptions *options, Verdict *verdicts, size_t count,
                   void (*finished)(const Verdict *verdict, void *context), void *context);
void verdict_free(Verdict *verdict);
