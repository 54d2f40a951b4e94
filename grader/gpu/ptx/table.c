// Open addressing with linear probing; the table is never more than half full.
#include "gpu/ptx/table.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

typedef struct TableEntry {
    const char *name;
    uint64_t number;
    int index;
} Entry;

static Entry *slot_for(const Table *table, const char *name, size_t length, uint64_t number) {
    uint64_t hash = number ^ number >> 29;
    for (size_t i = 0; i < length; i++) hash = hash * 1000003 + (unsigned char)name[i];
    for (size_t i = hash * 0x9e3779b97f4a7c15 >> 32;; i++) {
        Entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->name) return entry;
        if (entry->number == number && !strncmp(entry->name, name, length) && !entry->name[length]) return entry;
    }
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = allocate(table->capacity, sizeof(Entry));
    for (size_t i = 0; i < old.capacity; i++) {
        Entry *entry = &old.entries[i];
        if (entry->name) *slot_for(table, entry->name, strlen(entry->name), entry->number) = *entry;
    }
    free(old.entries);
}

void table_set(Table *table, const char *name, uint64_t number, int index) {
    if (2 * table->count >= table->capacity) grow(table);
    Entry *entry = slot_for(table, name, strlen(name), number);
    table->count += !entry->name;
    *entry = (Entry){name, number, index};
}

int table_find_part(const Table *table, const char *name, size_t length, uint64_t number) {
    const Entry *entry = table->count ? slot_for(table, name, length, number) : NULL;
    return entry && entry->name ? entry->index : NOT_FOUND;
}

int table_find(const Table *table, const char *name, uint64_t number) {
    return table_find_part(table, name, strlen(name), number);
}

void table_free(Table *table) {
    free(table->entries);
    *table = (Table){0};
}
