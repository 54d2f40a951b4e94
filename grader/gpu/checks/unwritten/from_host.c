#include "gpu/checks/unwritten/from_host.h"
#include "gpu/memory/filler.h"
#include <string.h>

enum {
    // Among more words than this, a single one may equal the filler by chance.
    FEW_WORDS = 1 << 16,
    WORDS_AT_ONCE = 1024,
};

typedef struct {
    const uint8_t *bytes;
    size_t count;
} Words;

static bool is_filler(Words words, size_t i) {
    uint32_t word = 0;
    if (i < words.count) memcpy(&word, words.bytes + i * FILLER_BYTES, sizeof word);
    return word == FILLER;
}

static bool is_unwritten(Words words, size_t i) {
    if (!is_filler(words, i)) return false;
    return words.count <= FEW_WORDS || i == 0 || i == words.count - 1 || is_filler(words, i - 1) ||
           is_filler(words, i + 1);
}

static Words words_of(const Region *region) { return (Words){region->bytes, region->size / FILLER_BYTES}; }

bool holds_filler(const Region *region, size_t offset) { return is_filler(words_of(region), offset / FILLER_BYTES); }

// Most uploads have none, and this loop is the one that the compiler vectorizes.
static bool has_filler(Words words) {
    uint32_t found = 0, word;
    for (size_t i = 0; i < words.count; i++)
        found |= *(uint32_t *)memcpy(&word, words.bytes + i * sizeof word, sizeof word) == FILLER;
    return found;
}

void mark_filler(Marks *marks, Span span) {
    Words words = {span.region->bytes + span.offset, span.count / FILLER_BYTES};
    if (!has_filler(words)) return;
    for (size_t first = 0, end; first < words.count; first = end + 1) {
        for (end = first; is_unwritten(words, end);) end++;
        if (end > first) marks_set_unwritten(marks, span.offset + first * FILLER_BYTES, (end - first) * FILLER_BYTES);
    }
}

// Returns whether the host has written the word.
static bool catch_up_with_word(Marks *marks, Words words, size_t i) {
    if (is_unwritten(words, i)) return false;
    for (size_t at = i * FILLER_BYTES; at < (i + 1) * FILLER_BYTES && at < marks->size; at++) {
        marks->newly_marked += marks->bytes[at] != clean_mark(marks);
        marks->bytes[at] = clean_mark(marks);
    }
    return true;
}

// The host mostly writes whole arrays, so one word that it has written is a reason to look at many.
static void catch_up_around(Marks *marks, Words words, size_t word) {
    size_t first = word / WORDS_AT_ONCE * WORDS_AT_ONCE, offset = first * FILLER_BYTES;
    size_t bytes =
        marks->size - offset < WORDS_AT_ONCE * FILLER_BYTES ? marks->size - offset : WORDS_AT_ONCE * FILLER_BYTES;
    if (has_filler((Words){words.bytes + offset, bytes / FILLER_BYTES})) {
        for (size_t i = first; i < first + WORDS_AT_ONCE; i++) catch_up_with_word(marks, words, i);
        return;
    }
    memset(marks->bytes + offset, clean_mark(marks), bytes);
    marks->newly_marked += bytes;
}

void catch_up_with_host(Marks *marks, Span span) {
    Words words = words_of(span.region);
    for (size_t at = span.offset; at < span.offset + span.count && !marks->all_clean; at++) {
        if (marks->bytes[at] == clean_mark(marks)) continue;
        if (catch_up_with_word(marks, words, at / FILLER_BYTES)) catch_up_around(marks, words, at / FILLER_BYTES);
        at |= FILLER_BYTES - 1;
    }
}

void spoil_filler(Marks *marks, const Region *region, size_t offset) {
    size_t start = offset / FILLER_BYTES * FILLER_BYTES;
    if (!holds_filler(region, offset)) return;
    for (size_t at = start; at < start + FILLER_BYTES; at++) region->bytes[at] ^= marks->bytes[at] != clean_mark(marks);
}
