// Takes the submissions in: finds the students, chooses each one's file for each exercise, and stores it.
#pragma once
#include "base/process.h"
#include "course/class/store.h"

// Replaces the class's roster and sources. An answer that is replaced or withdrawn moves to .state/earlier.
// If `only` is not NULL, everything is that one student's. Dies if there is no student.
void intake(Class *class, const Strings *submissions, const char *only, const Sandbox *sandbox);
