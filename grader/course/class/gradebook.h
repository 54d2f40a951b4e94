// Fills in a copy of the instructor's own Canvas or Moodle export. Every byte but the marks stays as it is.
#pragma once
#include "course/class/sheet.h"
#include "course/class/store.h"

typedef struct {
    Sheet sheet;
    int *columns; // for each assignment
} Gradebook;

// Dies if the file is no export, or if it is unclear where an assignment's marks go. `column` may be NULL.
Gradebook gradebook_open(const char *path, const Course *course, const char *column);
// Writes gradebook.csv, and prints who did not match. `marks` is {ID: {"assignments": [mark or null]}}.
void gradebook_fill(const Gradebook *gradebook, const Class *class, const json_t *marks);
void gradebook_free(Gradebook *gradebook);
