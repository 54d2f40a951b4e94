// Turns the statements of one function into instructions.
#pragma once
#include "gpu/code/code.h"

// Does nothing the second time. What cannot be decoded becomes OP_REFUSED.
void decode_function(Function *function);
