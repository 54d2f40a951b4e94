// Runs a few lines of PTX on the engine, one thread for each row of operands.
#pragma once
#include "gpu/engine/launch.h"

// A virtual GPU with every checker and one module.
typedef struct {
    Heap *heap;
    Observers *observers;
    DeviceCode *code;
    Module *module;
} Rig;

Rig rig_create(const char *ptx);
void rig_destroy(Rig *rig);

enum { RIG_ROWS = 512 };

typedef struct {
    uint64_t a, b, c, result;
} Row;

// `body` finds each operand in four widths and types: %a16, %a32 and %a64, likewise %b and %c. It leaves the result in
// one of %r16, %r32 and %r64, and may use the predicate %p and the spare %t32 and %t64.
LaunchResult rig_run(const char *body, Row *rows, Findings *findings);
