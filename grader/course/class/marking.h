// Grades the stored submissions, each in a process and a yard of its own.
#pragma once
#include "course/class/isolation.h"
#include "course/class/store.h"
#include "course/options.h"

typedef struct {
    const Class *class;
    Isolation *isolation;
    Backends backends;
    int jobs;
} Marking;

// Grades and stores every verdict that is missing, stale or broken, for student `part`, `part` + `parts`, and so on.
// Returns false if the grader or the machine failed on some.
bool marking_update(const Marking *marking, size_t part, size_t parts);
// Grades one student afresh, stores nothing, and returns the verdicts. The process stays in the student's yard.
json_t *marking_replay(const Marking *marking, const json_t *student);
