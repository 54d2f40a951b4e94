// Where host code is.
#pragma once
#include <stdint.h>

enum { MAX_FRAMES = 20 };

// The calls in progress inside the program's own file, innermost first, as addresses that addr2line takes.
typedef struct {
    uint32_t frames[MAX_FRAMES]; // 0 past the last
} Stack;
