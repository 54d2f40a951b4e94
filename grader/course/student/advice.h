// What the workbook tells a student beyond the verdict: hints before an exercise is passed, and why it works after.
#pragma once
#include "course/judge/grade.h"
#include "course/workbook/exercises.h"

// Prints the next hint, or all of them once they are used up.
void advice_print_hint(const Exercise *exercise);
// Says where to read the exercise's chapter.
void advice_print_chapter(const Exercise *exercise);
void advice_print_explanation(const Exercise *exercise);
// Records the verdicts on the student's starters, one for each fingerprint, and explains those passed for the first
// time.
void advice_follow_grading(const Verdict *verdicts, const Strings *fingerprints);
// Prints a line for each lesson, with a mark for each exercise.
void advice_print_progress(const Exercises *all);
