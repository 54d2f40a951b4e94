// Grades a starter each time that it is saved, and leads on to the next.
#pragma once
#include "course/workbook/exercises.h"

// Returns once every exercise is finished, or the student quits.
void watch_starters(const Exercises *all, const Exercise *first, const char *backend);
