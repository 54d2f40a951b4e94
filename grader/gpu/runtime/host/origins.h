// Where blocks were allocated and freed. Each different stack of calls is kept once, and known by a small number.
#pragma once
#include "gpu/report/stack.h"

typedef uint16_t Origin; // 0 if unknown

// Takes the frame of the function that was called, from __builtin_frame_address(0).
Origin warpbook_origin_of(const void *frame);
Stack warpbook_origin_stack(Origin origin);
