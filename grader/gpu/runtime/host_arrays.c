#include "gpu/runtime/host_arrays.h"
#include "gpu/runtime/program.h"
#include <stdatomic.h>
#include <unwind.h>

void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t bytes);
void __libc_free(void *memory);

enum { SLOT_BITS = 11, BUSY = 1 };

typedef struct {
    _Atomic uint64_t start, bytes;
} HeapArray;

// An array takes the place of whichever had its slot, so some are unknown, but none is known wrongly.
static HeapArray arrays[1 << SLOT_BITS];
static _Thread_local size_t named_rooms[2];

static HeapArray *slot_of(const void *memory) { return &arrays[AT(memory) * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS)]; }

static void *remember(void *memory, size_t bytes) {
    HeapArray *slot = slot_of(memory);
    if (!memory || atomic_exchange(&slot->start, BUSY) == BUSY) return memory;
    atomic_store_explicit(&slot->bytes, bytes, memory_order_release);
    atomic_store_explicit(&slot->start, AT(memory), memory_order_release);
    return memory;
}

static void forget(const void *memory) {
    atomic_compare_exchange_strong(&slot_of(memory)->start, &(uint64_t){AT(memory)}, 0);
}

// They are weak, so that a program may bring an allocator of its own.
__attribute__((weak)) void *malloc(size_t bytes) { return remember(__libc_malloc(bytes), bytes); }
__attribute__((weak)) void *calloc(size_t count, size_t size) {
    return remember(__libc_calloc(count, size), count * size);
}

__attribute__((weak)) void *realloc(void *memory, size_t bytes) {
    forget(memory);
    return remember(__libc_realloc(memory, bytes), bytes);
}

__attribute__((weak)) void free(void *memory) {
    forget(memory);
    __libc_free(memory);
}

void __warpbookNoteRooms(size_t to, size_t from) {
    named_rooms[0] = to;
    named_rooms[1] = from;
}

uint64_t warpbook_room_on_heap(uint64_t address) {
    for (const HeapArray *array = arrays; array < arrays + (1 << SLOT_BITS); array++) {
        uint64_t start = array->start;
        if (start <= BUSY || start > address) continue;
        uint64_t bytes = array->bytes;
        if (address - start < bytes && array->start == start) return bytes - (address - start);
    }
    return 0;
}

typedef struct {
    uint64_t address, frame_end;
} Search;

static _Unwind_Reason_Code find_frame(struct _Unwind_Context *frame, void *context) {
    Search *search = context;
    if (_Unwind_GetCFA(frame) <= search->address) return _URC_NO_REASON;
    search->frame_end = _Unwind_GetCFA(frame);
    return _URC_END_OF_STACK;
}

// A global array ends with the program's variables at the latest, and a local one with its function's frame.
static uint64_t most_room(uint64_t address) {
    if (address >= AT(__data_start) && address < AT(_end)) return AT(_end) - address;
    Search search = {address, address};
    if (address > AT(&search)) _Unwind_Backtrace(find_frame, &search);
    return search.frame_end - address;
}

void warpbook_find_rooms(Request *copy) {
    Layout *sides[] = {&copy->to, &copy->from};
    for (int i = 0; i < 2; i++) {
        sides[i]->room =
            named_rooms[i] && named_rooms[i] != SIZE_MAX ? named_rooms[i] : warpbook_room_on_heap(sides[i]->address);
        named_rooms[i] = 0;
        sides[i]->room_is_bound = !sides[i]->room;
        if (!sides[i]->room) sides[i]->room = most_room(sides[i]->address);
    }
}
