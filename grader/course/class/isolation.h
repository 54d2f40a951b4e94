// Chooses the sandbox for a class, and keeps the scratch folders in which its submissions are built and run.
#pragma once
#include "base/sandbox/sandbox.h"
#include "course/class/course.h"

typedef struct {
    Sandbox *sandbox; // NULL if the instructor has opted out
    char *yards;      // a temporary folder, removed however the command ends
    char *cache;      // for builds of our own files, which all submissions share
} Isolation;

// `mode` is "auto", "none" or a mode's name. `secrets` are kept from student code, beside the workbook's own.
// Dies, saying why each mode failed, if none works. `course` may be NULL.
Isolation isolation_open(const char *mode, const Course *course, const Strings *secrets);
const char *isolation_describe(const Isolation *isolation);
// Makes a yard for this process, where all its temporary files then go, and returns its path.
char *isolation_enter_yard(Isolation *isolation);
