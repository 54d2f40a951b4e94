// Shows verdicts to a student.
#pragma once
#include "course/judge/verdict.h"
#include <stdio.h>

// One line: status, name, mark, and the cause in a few words. Then any notes, warnings and prints of a pass.
void verdict_print_summary(FILE *stream, const Verdict *verdict);
// Why a verdict is not a pass: its smallest failing case, first cause first.
void verdict_print_cause(FILE *stream, const Verdict *verdict);
// The notes of the cases that ask to be shown.
void verdict_print_notes(FILE *stream, const Verdict *verdict);
