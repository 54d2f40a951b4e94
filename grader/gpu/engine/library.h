// The functions that a kernel calls and the virtual GPU answers, with effects: printf, assert, malloc and free.
#pragma once
#include "gpu/engine/machine.h"

void execute_library(const Step *step);

INLINE uint32_t argument(const Step *step, int plane, unsigned lane) {
    return step->frame->planes[step->in->call->arguments[plane]][lane];
}

INLINE uint64_t wide_argument(const Step *step, int plane, unsigned lane) {
    return join_words(argument(step, plane, lane), argument(step, plane + 1, lane));
}
