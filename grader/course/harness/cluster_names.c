// Sees a comparison with the name just before or after those that MPI_Allgather collected. That is the usual slip in a
// loop over host names, and it mostly gives the right answer.
#include "course/harness/cluster_transfers.h"
#include <stddef.h>

int __real_strcmp(const char *left, const char *right);
int __real_strncmp(const char *left, const char *right, size_t most);
// Only the virtual GPU's runtime has this.
__attribute__((weak)) uint64_t warpbook_room_on_heap(uint64_t address);

static uintptr_t before_first, first, after_last;

void warpbook_note_gathered(Span piece, int piece_count) {
    first = (uintptr_t)piece.start;
    before_first = first - piece.bytes;
    after_last = first + piece.bytes * piece_count;
}

static bool is_among_gathered(const char *name) {
    size_t bytes = first - before_first;
    for (uintptr_t piece = first; piece < after_last; piece += bytes)
        if (__real_strncmp(name, (const char *)piece, bytes) == 0) return true;
    return false;
}

// On the stack, or inside a larger array, another name may really lie there. So may a copy of one of them.
static void check_name(const char *name, const void *return_address) {
    uintptr_t address = (uintptr_t)name;
    if (!warpbook_room_on_heap || (address != before_first && address != after_last)) return;
    if (!warpbook_room_on_heap(first) || warpbook_room_on_heap(address) || is_among_gathered(name)) return;
    warpbook_note_misuse(address == before_first ? MISUSE_BEFORE_NAMES : MISUSE_AFTER_NAMES,
                         warpbook_call_address(return_address));
}

int __wrap_strcmp(const char *left, const char *right) {
    check_name(left, __builtin_return_address(0));
    check_name(right, __builtin_return_address(0));
    return __real_strcmp(left, right);
}

int __wrap_strncmp(const char *left, const char *right, size_t most) {
    check_name(left, __builtin_return_address(0));
    check_name(right, __builtin_return_address(0));
    return __real_strncmp(left, right, most);
}
