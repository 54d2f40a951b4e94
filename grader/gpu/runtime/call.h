// Makes one of the program's calls: says where it was made, delivers its outputs and remembers its error.
#pragma once
#include "gpu/headers/cuda_runtime_api.h"
#include "gpu/protocol/protocol.h"

// Makes the enclosing function's call, with the handler of that row in call_table.h:
// FORWARD(cudaMalloc, .outputs = {AT(pointer)}, .bytes = bytes).
#define FORWARD(...) FORWARD_CODE(REQUEST_##__VA_ARGS__)
#define FORWARD_CODE(...) warpbook_call(&(Request){.code = __VA_ARGS__}, __func__)

extern _Thread_local int warpbook_device;
extern _Thread_local cudaError_t warpbook_last_error;

// Findings and the log call it `name`.
cudaError_t warpbook_call(Request *request, const char *name);
