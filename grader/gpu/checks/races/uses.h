// Follows the values of racing reads through a replay, to see what they are used for. The label of a tag has a bit for
// each doubted read that the value was computed from, and another for each that only a comparison brought into it.
#pragma once
#include "gpu/checks/shadows.h"

enum { MAX_DOUBTED_READS = 15 };
typedef uint32_t ReadSet; // a bit for each doubted read

typedef struct {
    Shadows shadows;
    Table local_labels; // of the words on threads' stacks
    ReadSet used;       // as a result, an address or an operand of an atomic
    ReadSet decided;    // a branch, a choice between two values, or a compare-and-swap
    ReadSet seeded;     // was the value that a compare-and-swap expected
    ReadSet waited;     // decided whether a loop ends
} Uses;

// These follow the events of the same names.
void uses_instruction(Uses *uses, const Step *step);
void uses_meeting(Uses *uses, const Meeting *meeting);
void uses_after_load(Uses *uses, const Access *access);
// Returns the reads whose values a store put in shared or global memory.
ReadSet uses_before_store(Uses *uses, const Access *access);
void uses_end_launch(Uses *uses);
