// The answers that an exercise's author keeps beside its solution. Each is a whole .cu file, or a .patch of the file
// that its `---` line names. docs/exercises.md gives the format.
#pragma once
#include "course/workbook/exercise.h"

// Returns the path of the file to compile, or NULL with `problem` saying why there is none. A patched file lies in
// `cache` under a name that goes by its contents, so its build is kept too, and a message can be followed to its line.
char *stored_answer_source(const Exercise *exercise, const char *path, const char *cache, Text *problem);
