// Transposes a table with a student's answer to one of lesson 4's exercises.
#pragma once
#include "course/programs/transpose/table.h"
#include "course/workbook/exercises.h"
#include "gpu/compiler/toolchain.h"

// Replaces the table by its transpose. If the answer does not build, makes a mistake or gives a wrong result, says so
// on standard error, leaves the table as it was and returns false.
bool transpose_with_answer(Table *table, const Exercise *exercise, const char *answer, Backend backend);
