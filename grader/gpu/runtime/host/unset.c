#include "gpu/runtime/host/unset.h"
#include "gpu/memory/filler.h"
#include "gpu/runtime/host/shadow.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/stack.h"

enum { LARGEST_SMALL = 32 }; // clang sets a variable up to this size with stores, which look like the program's own
static const uint32_t INTEGER_PATTERN = 0xaaaaaaaa;

static _Thread_local struct {
    const int8_t *shadow;
    size_t granules;
} newborn;

// clang's code calls this when a larger variable's life begins, and next gives it its pattern or its initial value.
void __asan_set_shadow_00(int8_t *shadow, size_t granules) {
    __real_memset(shadow, 0, granules);
    newborn.shadow = shadow;
    newborn.granules = granules;
}

static bool is_on_stack(uint64_t address, uint64_t bytes) {
    uint64_t top = warpbook_stack_top();
    return address > AT(__builtin_frame_address(0)) && address < top && bytes <= top - address;
}

static int8_t flag_of(uint64_t word) { return word % GRANULE ? UNSET_SECOND_WORD : UNSET_FIRST_WORD; }

void warpbook_note_write(uint64_t address, uint64_t bytes, int memset_byte) {
    bool is_first = newborn.shadow == shadow_of(address) && newborn.granules == bytes / GRANULE;
    newborn.shadow = NULL;
    if (is_first && (memset_byte == 0xaa || memset_byte == 0xff)) {
        __real_memset(shadow_of(address), ZONE_UNSET | UNSET_FIRST_WORD | UNSET_SECOND_WORD, bytes / GRANULE);
        return;
    }
    if (bytes > GRANULE * 2 && !is_on_stack(address, bytes)) return;
    for (uint64_t word = address & -FILLER_BYTES; word < address + bytes && word < warpbook_shadowed;
         word += FILLER_BYTES) {
        int8_t *shadow = shadow_of(word);
        if (is_unset(*shadow) && (uint8_t)(*shadow &= ~flag_of(word)) == ZONE_UNSET) *shadow = 0;
    }
}

void warpbook_fill_unset(uint64_t address, uint64_t bytes, uint32_t pattern) {
    if (address % FILLER_BYTES || !is_on_stack(address, bytes)) return;
    uint32_t *words = POINTER(address);
    size_t count = bytes / FILLER_BYTES, same = 0;
    while (same < count && words[same] == pattern) same++;
    bool is_small_and_unset = pattern && bytes <= LARGEST_SMALL && same == count;
    for (size_t i = 0; i < count; i++) {
        int8_t shadow = *shadow_of(AT(&words[i]));
        // A library may have set the word unseen, and `= {-1, -1, ...}` is a memset too.
        bool holds_pattern = words[i] == INTEGER_PATTERN || (pattern && words[i] == pattern);
        if (is_small_and_unset || (is_unset(shadow) && shadow & flag_of(AT(&words[i])) && holds_pattern))
            words[i] = FILLER;
    }
}
