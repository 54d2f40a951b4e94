// Ways around LLVM's own bugs, each found by comparing generated code with the host compiler's. A card would suffer
// from them too. Each says which releases have the bug, and can go when none of those is supported.
#pragma once
#include "gpu/compiler/cpp_tokens.h"
#include "gpu/compiler/edits.h"

// Appends clang's IR, changed so that LLVM 14 can return a struct of bit fields that fill 3, 5, 6 or 7 bytes.
void widen_odd_bit_fields(const char *ir, Text *widened);
// Given the first token of a line of PTX, mends the instruction there if it is one that LLVM gets wrong.
void mend_instruction(const CppToken *line, Edits *edits);
