// What a student has done: verdicts and hints taken, kept in the workbook's .warpbook folder.
// docs/students.md gives the format. A record that cannot be read is reported and left as it is.
#pragma once
#include "course/judge/grade.h"
#include "course/workbook/exercises.h"

// Loads the exercises of the workbook that the student is in, or dies if they are in none.
Exercises student_exercises(void);
// Returns the exercise that "N", "N/name" or "name" chooses; of a lesson, the first that is unfinished.
// With NULL for `choice`, the one that the student is working on, or NULL if all are finished.
const Exercise *progress_choose(const Exercises *all, const char *choice);
// Returns the first unfinished exercise from `start` on, going round to the first lesson, or NULL.
const Exercise *progress_next(const Exercises *all, const Exercise *start);

typedef struct {
    Status status; // STATUS_NOT_RUN while the starter is untouched
    double score;
} Standing;

// Grades the answer first, silently, if it has changed since its last verdict.
Standing progress_standing(const Exercise *exercise);

// Identifies the answer as it is now, with all that judges it. Take it before grading, since the student may save
// meanwhile.
char *progress_fingerprint(const Exercise *exercise);
void progress_record(const Verdict *verdict, const char *fingerprint);
// Makes this the exercise that `hint` and `watch` take up.
void progress_set_current(const Exercise *exercise);

// A number kept for each exercise, such as "hints". It starts at 0.
int progress_count(const Exercise *exercise, const char *what);
void progress_set_count(const Exercise *exercise, const char *what, int count);
