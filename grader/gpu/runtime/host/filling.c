#include "gpu/runtime/host/filling.h"
#include "gpu/runtime/program.h"
#include <stdbool.h>
#include <wchar.h>

_Static_assert(sizeof(wchar_t) == FILLER_BYTES, "wmemset writes the filler");

void warpbook_fill(uint64_t address, uint64_t bytes) {
    if (bytes > MAX_FILLED_BYTES) return;
    uint64_t end = address + bytes;
    for (; address < end && address % FILLER_BYTES; address++) *(uint8_t *)POINTER(address) = filler_byte(address);
    for (; end > address && end % FILLER_BYTES; end--) *(uint8_t *)POINTER(end - 1) = filler_byte(end - 1);
    wmemset(POINTER(address), FILLER, (end - address) / FILLER_BYTES);
}

// Another thread may be writing the word's other bytes.
static void spoil_word(uint64_t word, uint64_t start, uint64_t end) {
    uint32_t *value = POINTER(word), filler = FILLER, spoiled = FILLER;
    if (__atomic_load_n(value, __ATOMIC_RELAXED) != FILLER) return;
    for (int i = 0; i < FILLER_BYTES; i++)
        if (word + i < start || word + i >= end) ((uint8_t *)&spoiled)[i] ^= 1;
    __atomic_compare_exchange_n(value, &filler, spoiled, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

void warpbook_spoil_filler(uint64_t address, uint64_t bytes) {
    uint64_t end = address + bytes;
    if (bytes && address % FILLER_BYTES) spoil_word(address - address % FILLER_BYTES, address, end);
    if (bytes && end % FILLER_BYTES) spoil_word(end - end % FILLER_BYTES, address, end);
}
