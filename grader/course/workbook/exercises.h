// Finds the exercises, and chooses among them. These functions die at a malformed one, naming the file.
#pragma once
#include "course/workbook/exercise.h"

typedef struct {
    Exercise *items; // by lesson, then in the order to do them
    size_t count;
} Exercises;

// Loads the workbook's exercises. `private_root`, if not NULL, is laid out like a workbook: its exercises are added,
// and so are the cases in any cases.json that stands where one of the workbook's exercises has its exercise.json.
Exercises exercises_load(const char *private_root);
// Keeps those that "N", "N/name" or "name" chooses. If there are none, dies with the nearest name.
void exercises_select(Exercises *exercises, const char *choice);
// Returns NULL if none has this name.
Exercise *exercises_find(const Exercises *exercises, const char *name);
void exercises_free(Exercises *exercises);
