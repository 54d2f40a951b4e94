// What every file of the runtime library needs of the program that it is linked into. The library forwards the
// program's CUDA calls to the virtual GPU and decides nothing itself. Its names share the program's name space, hence
// the prefix `warpbook_`.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define AT(pointer) ((uint64_t)(uintptr_t)(pointer))
#define POINTER(address) ((void *)(uintptr_t)(address))

extern const char __data_start[], _end[]; // of the program's variables that are not const

// The library's own copies and waits must not go through wrappers.c.
void *__real_memcpy(void *to, const void *from, size_t bytes);
int __real_usleep(unsigned microseconds);
