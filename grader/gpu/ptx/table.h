// A hash table from a name and a number, such as a scope, to an index. A zeroed Table is empty.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct TableEntry *entries;
    size_t count, capacity;
} Table;

enum { NOT_FOUND = -1 };

// Adds or replaces an entry. The name is not copied.
void table_set(Table *table, const char *name, uint64_t number, int index);
// Looks up the first `length` characters of `name`.
int table_find_part(const Table *table, const char *name, size_t length, uint64_t number);
int table_find(const Table *table, const char *name, uint64_t number);
void table_free(Table *table);
