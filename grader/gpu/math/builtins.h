// Device functions that the virtual GPU answers itself: the math library and its fast intrinsics.
// The CUDA headers declare them, so they reach the PTX as calls to external functions.
#pragma once
#include <stdint.h>

typedef struct {
    const char *name;
    int argument_count; // at most 4
    // A pure function of one thread's values. Each argument and the result is a value's bits, zero-extended.
    uint64_t (*call)(const uint64_t *arguments);
    int real_bits; // 32 or 64 if the result is a real number computed from real numbers; otherwise 0
} Builtin;

// Returns NULL if there is none of this name.
const Builtin *builtin_find(const char *name);
