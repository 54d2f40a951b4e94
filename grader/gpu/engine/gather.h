// Moves one value for each lane between a plane and a table that an access's offsets index: the bytes of a region,
// their marks, or their stamps. Most accesses have a regular shape, which turns 32 moves into two.
#pragma once
#include "gpu/engine/machine.h"

// The entries have `size` bytes, and lie at the offsets shifted left by `shift`.
typedef struct {
    void *start;
    unsigned size, shift;
} Entries;

INLINE uint8_t *entry_at(Entries entries, uint64_t offset) {
    return (uint8_t *)entries.start + (offset << entries.shift);
}

INLINE uint32_t read_entry(const uint8_t *entry, unsigned size) {
    uint32_t word;
    uint16_t half;
    if (size == 4) return memcpy(&word, entry, 4), word;
    return size == 2 ? (memcpy(&half, entry, 2), half) : *entry;
}

INLINE void write_entry(uint8_t *entry, unsigned size, uint32_t value) {
    if (size == 4) memcpy(entry, &value, 4);
    else if (size == 2) memcpy(entry, &(uint16_t){value}, 2);
    else *entry = value;
}

// Sets `values` in the access's lanes, and may set it in the others.
INLINE void gather(const Access *access, Entries entries, uint32_t *restrict values) {
    if (!access->is_regular) {
        EACH_LANE(lane, access->lanes)
        values[lane] = read_entry(entry_at(entries, access->offsets[lane]), entries.size);
        return;
    }
    for (int half = 0; half < 2; half++, values += HALF_WARP) {
        const uint8_t *first = entry_at(entries, access->shape.starts[half]);
        int64_t stride = (int64_t)access->shape.stride * (1 << entries.shift);
        if (stride == entries.size)
            EVERY_HALF_LANE(i) values[i] = read_entry(first + (size_t)i * entries.size, entries.size);
        else if (!stride) EVERY_HALF_LANE(i) values[i] = read_entry(first, entries.size);
        else EVERY_HALF_LANE(i) values[i] = read_entry(first + i * stride, entries.size);
    }
}

// Where lanes collide, the last wins.
INLINE void scatter(const Access *access, Entries entries, const uint32_t *restrict values, Lanes lanes) {
    bool is_dense = access->is_regular && (int64_t)access->shape.stride * (1 << entries.shift) == entries.size;
    for (int half = 0; half < 2; half++) {
        Lanes whole = 0xffffu << half * HALF_WARP;
        if (is_dense && (lanes & whole) == whole) {
            uint8_t *first = entry_at(entries, access->shape.starts[half]);
            EVERY_HALF_LANE(i)
            write_entry(first + (size_t)i * entries.size, entries.size, (values + half * HALF_WARP)[i]);
        } else {
            EACH_LANE(lane, lanes & whole)
            write_entry(entry_at(entries, access->offsets[lane]), entries.size, values[lane]);
        }
    }
}

// The same for word `word` of what an access moves, or for all of it if that is less than a word.
INLINE void gather_word(const Access *access, uint8_t *table, unsigned word, uint32_t *values) {
    if (access->bytes >= 4) gather(access, (Entries){table + 4 * word, 4, 0}, values);
    else if (access->bytes == 2) gather(access, (Entries){table, 2, 0}, values);
    else gather(access, (Entries){table, 1, 0}, values);
}

INLINE void scatter_word(const Access *access, uint8_t *table, unsigned word, const uint32_t *values) {
    if (access->bytes >= 4) scatter(access, (Entries){table + 4 * word, 4, 0}, values, access->lanes);
    else if (access->bytes == 2) scatter(access, (Entries){table, 2, 0}, values, access->lanes);
    else scatter(access, (Entries){table, 1, 0}, values, access->lanes);
}

INLINE unsigned word_count(const Access *access) { return (access->bytes + 3) / 4; }

INLINE void spell_out_offsets(Access *access) {
    int64_t stride = access->shape.stride;
    for (int half = 0; half < 2; half++) {
        uint64_t offset = access->shape.starts[half], *offsets = access->offsets + half * HALF_WARP;
        EVERY_HALF_LANE(i) offsets[i] = offset, offset += stride;
    }
}

// Returns a few lanes whose offsets lie in every page that the access touches. They need not take part in it.
INLINE Lanes telling_lanes(const Access *access) {
    enum { ENDS_OF_HALVES = 0x80018001 };
    bool is_close = access->is_regular && __builtin_llabs(access->shape.stride) * HALF_WARP <= 1 << PAGE_BITS;
    return is_close ? ENDS_OF_HALVES : access->lanes;
}
