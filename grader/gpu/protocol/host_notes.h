// What the checks inside a program's process have found in its host code. They leave it in the mailbox, and the virtual
// GPU puts it into words.
#pragma once
#include "gpu/report/stack.h"

enum { MAX_HOST_WARNINGS = 16, MAX_HOST_LEAKS = 64 };

typedef enum {
    OBJECT_UNKNOWN, // pinned and managed memory too, which the virtual GPU knows itself
    OBJECT_MALLOC,
    OBJECT_GMP, // a number's digits, which GMP takes from malloc
    OBJECT_NEW,
    OBJECT_NEW_ARRAY,
    OBJECT_LOCAL,
    OBJECT_GLOBAL,
    OBJECT_GIVEN, // to the program's code by its caller
} HostObjectKind;

// An allocation or a variable.
typedef struct {
    uint32_t kind, is_dead;
    uint64_t start, bytes; // both 0 for a local variable of which no more is known
    char name[48];
    uint32_t line;     // of a local variable, or 0
    Stack made, freed; // of an allocation
} HostObject;

typedef enum {
    MISTAKE_NONE,
    MISTAKE_ACCESS,   // of `bytes` at `address`, by `function` or else by the code itself
    MISTAKE_RESERVED, // the same, in the spare room of a std::vector, which starts at `left`
    MISTAKE_FREE,     // `function` was given `address`
    MISTAKE_TRAMPLED, // `function` found that something had written past the object's end
    MISTAKE_DIVISION, // these three are `left function right`, in a type of `bytes`
    MISTAKE_OVERFLOW,
    MISTAKE_SHIFT,
} HostMistakeKind;

typedef struct {
    uint32_t kind, writes;
    char function[40];
    uint64_t address, bytes;
    int64_t left, right;
    HostObject object;
    Stack stack;
} HostMistake;

// Allocations from one place that nothing pointed to when the program ended.
typedef struct {
    uint32_t kind;         // of the objects
    uint64_t count, bytes; // a count of 0 ends the list
    Stack made;
} HostLeak;

typedef struct {
    HostMistake error; // the process ends at its first
    uint32_t warning_count;
    HostMistake warnings[MAX_HOST_WARNINGS];
    HostLeak leaks[MAX_HOST_LEAKS];
} HostNotes;
