// The descendants of this process, as /proc shows them. The caller must be a child subreaper, so that none can leave.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct {
    int processes;
    bool awake; // some thread is running, or waiting for a core or a disk
    double cpu_seconds;
    size_t memory_bytes;
} Census;

typedef void Visit(pid_t child, Census *census);
void family_visit_children(pid_t pid, Visit *visit, Census *census);
// Adds `pid` and its descendants to the census.
void family_count(pid_t pid, Census *census);
// Takes a census of all descendants, counting the time of those already waited for.
Census family_census(void);
// Kills and waits for every descendant.
void family_end(void);
