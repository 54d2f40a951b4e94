// What is done alike for many calls, before a call's own handler. The rows of call_table.h fill it in.
#pragma once
#include "gpu/protocol/protocol.h"
#include "gpu/report/call_kinds.h"

typedef enum { NEEDS_NOTHING, NEEDS_DEVICE, NEEDS_CONTEXT, NEEDS_STREAM } Needs; // each includes those before

typedef struct {
    Needs needs;
    int outputs;             // how many of its output pointers must not be NULL
    CallKind kind;           // as it is logged
    bool never_made_to_fail; // by the set-up's `failing_call`
} Rule;

static const Rule call_rules[REQUEST_COUNT] = {
#define CALL_BY_HAND(function, handler, ...) [REQUEST_##function] = {.needs = __VA_ARGS__},
#define CALL(function, parameters, fields, ...) CALL_BY_HAND(function, __VA_ARGS__)
#include "gpu/protocol/call_table.h"
#undef CALL
#undef CALL_BY_HAND
};
