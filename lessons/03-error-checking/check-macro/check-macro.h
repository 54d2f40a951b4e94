#pragma once
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

// Define a macro CUDA_CHECK(call), to be used as one statement: CUDA_CHECK(cudaMalloc(&p, bytes));
// It evaluates `call` exactly once. If that gives cudaSuccess, the program goes on.
// Otherwise it prints to stderr the file and the line where the macro was used, and the error's name, such as
// cudaErrorInvalidValue. Then it ends the program with exit(EXIT_FAILURE).
// `call` may use the caller's variables, which have everyday names such as err, error, status or result.
