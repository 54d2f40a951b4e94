// Mutants: copies of a solution, each with one small mechanical change. docs/exercises.md lists the changes.
// The same source always gives the same mutants in the same order. Some will not compile, and some are still correct.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int line;
    char *change; // "`<` to `<=`"
    char *source; // the whole file
} Mutant;

typedef struct {
    Mutant *items;
    size_t count;
} Mutants;

// `lines` says which lines may be changed, indexed from 1.
Mutants mutants_make(const char *source, const bool *lines);
void mutants_free(Mutants *mutants);
