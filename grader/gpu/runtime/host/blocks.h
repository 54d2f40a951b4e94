// The heap of the whole process. Each block lies between forbidden zones, in memory from the C library's own malloc.
// A freed block stays forbidden for a while before that memory is given back, so that a stale pointer is recognized.
#pragma once
#include "gpu/protocol/host_notes.h"
#include "gpu/runtime/host/origins.h"
#include <stdbool.h>
#include <stddef.h>

// It lies just before the block's first byte.
typedef struct Block {
    struct Block *next, *previous;
    uint64_t bytes;
    uint64_t room;   // from the first byte to the end of the zone after it
    uint32_t offset; // of the first byte, in the C library's memory
    Origin made, freed;
    uint8_t kind;  // a HostObjectKind
    bool is_own;   // the program asked for it; a library's own blocks get the least that keeps the heap in order
    bool is_freed; // and waiting to be given back
    bool is_lost;  // for lost.c
} __attribute__((aligned(16))) Block;

// Fill in `bytes`, `kind`, `is_own` and `made`, and `room` if it may grow. Returns the first byte, or NULL.
void *warpbook_make_block(Block wanted, size_t alignment, bool zeroed);
// Returns false if there is no room to grow where it is.
bool warpbook_grow_block(Block *block, size_t bytes);
// Returns false, and does nothing, if it was freed already.
bool warpbook_free_block(Block *block, Origin origin);
// Whether something has written just past its end.
bool warpbook_is_trampled(const Block *block);

// Returns the block, live or freed, that starts at this address, or NULL.
Block *warpbook_block_at(uint64_t address);
// Describes the block that this address is in, or in whose zones it is. Returns false if there is none.
bool warpbook_describe_block(uint64_t address, HostObject *object);
// For code that calls the program's: the bytes from `address` to the end of its live block, or 0 if it is in none.
uint64_t warpbook_room_on_heap(uint64_t address);

// Keeps all other threads out of the heap. Returns the first live block, or NULL.
Block *warpbook_lock_blocks(void);
void warpbook_unlock_blocks(void);

static inline uint64_t block_start(const Block *block) { return (uintptr_t)(block + 1); }
