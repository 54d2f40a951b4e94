// What the files of this folder share about one exercise.
#pragma once
#include "course/workbook/workbook.h"

// Fills in all that exercise.json says. The names and folders must be set.
void exercise_read(Exercise *exercise);
void exercise_add_cases(Exercise *exercise, const char *path);
void exercise_free(Exercise *exercise);
// Joins two paths, leaving out a root of ".".
char *path_under(const char *root, const char *relative);
