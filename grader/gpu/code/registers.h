// Estimates the 32-bit registers that a card's compiler would give decoded code, from the most values that are live at
// once. Constants, kernel parameters and predicates take none. It means most for the optimized build.
#pragma once
#include "gpu/code/code.h"

enum { MAX_THREAD_REGISTERS = 255 };

// Returns a new array with, for each instruction, the registers that hold a value across it.
unsigned *registers_live_across(const Function *function);
// With the functions that it calls, and at most MAX_THREAD_REGISTERS. `with_locals` counts local memory too, which an
// optimizer may move into registers.
unsigned kernel_registers(const Kernel *kernel, bool with_locals);
// The most that each thread of a block can have, on a multiprocessor with so many.
unsigned registers_allowed(unsigned block_threads, unsigned on_multiprocessor);
