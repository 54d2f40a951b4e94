// What one access by one warp costs, by the rules that Nsight Compute's counters follow.
#include "gpu/report/counts.h"

enum { LANES = 32, SECTOR_BYTES = 32, BANKS = 32, WORD_BYTES = 4 };

// Lists the different values of offset / unit among the lanes, and returns how many there are.
static unsigned distinct(uint32_t lanes, const uint64_t *offsets, unsigned unit, uint64_t *values) {
    unsigned count = 0, shift = __builtin_ctz(unit);
    uint64_t largest = 0;
    for (; lanes; lanes &= lanes - 1) {
        uint64_t value = offsets[__builtin_ctz(lanes)] >> shift;
        unsigned unchecked = value > largest ? 0 : count;
        while (unchecked && values[unchecked - 1] != value) unchecked--;
        if (!unchecked) values[count++] = value;
        if (value > largest) largest = value;
    }
    return count;
}

static Traffic sectors(unsigned bytes, uint32_t lanes, const uint64_t *offsets) {
    uint64_t values[LANES];
    unsigned wanted = distinct(lanes, offsets, bytes, values) * bytes;
    return (Traffic){1, distinct(lanes, offsets, SECTOR_BYTES, values), (wanted + SECTOR_BYTES - 1) / SECTOR_BYTES};
}

// Whether each lane wants the same address as the lane whose number differs by the bit `partner`.
static bool go_in_pairs(uint32_t lanes, const uint64_t *offsets, unsigned partner) {
    for (unsigned lane = 0; lane < LANES; lane++)
        if (lanes >> lane & lanes >> (lane ^ partner) & 1 && offsets[lane] != offsets[lane ^ partner]) return false;
    return true;
}

// Shared memory serves a warp's 8-byte accesses by halves and its 16-byte ones by quarters, or twice as many lanes at
// a time if they load in pairs. Within each part, every further word that one bank must serve is a conflict.
static Traffic conflicts(bool stores, unsigned bytes, uint32_t lanes, const uint64_t *offsets) {
    unsigned unit = bytes < WORD_BYTES ? WORD_BYTES : bytes, banks = BANKS * WORD_BYTES / unit, part = banks;
    if (!stores && part < LANES && (go_in_pairs(lanes, offsets, 1) || go_in_pairs(lanes, offsets, 2))) part *= 2;
    Traffic traffic = {.requests = 1};
    for (unsigned first = 0; first < LANES; first += part) {
        uint64_t values[LANES];
        uint8_t depths[BANKS] = {0}, deepest = 1;
        unsigned count = distinct(lanes & UINT32_MAX >> (LANES - part) << first, offsets, unit, values);
        for (unsigned i = 0; i < count; i++)
            if (++depths[values[i] & (banks - 1)] > deepest) deepest++;
        traffic.cost += deepest - 1;
    }
    return traffic;
}

Traffic access_traffic(bool shared, bool stores, unsigned bytes, uint32_t lanes, const uint64_t *offsets) {
    return shared ? conflicts(stores, bytes, lanes, offsets) : sectors(bytes, lanes, offsets);
}
