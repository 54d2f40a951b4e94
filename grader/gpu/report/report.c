#include "gpu/report/report.h"
#include "base/memory.h"
#include <string.h>

// A word sets two bits of one byte, so that adding it touches memory once.
typedef struct {
    size_t byte;
    uint8_t mask;
} Probe;

static Probe probe(const WordSet *set, uint32_t word) {
    uint64_t hash = (word + 1ULL) * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
    return (Probe){(hash >> 32) % sizeof set->bits, (uint8_t)(1 << (hash >> 61) | 1 << (hash >> 58 & 7))};
}

void word_set_add(WordSet *set, uint32_t word) {
    Probe at = probe(set, word);
    set->bits[at.byte] |= at.mask;
}

bool word_set_has(const WordSet *set, uint32_t word) {
    Probe at = probe(set, word);
    return (set->bits[at.byte] & at.mask) == at.mask;
}

enum { UNKNOWN_LINE = INT32_MAX };

static size_t log_slot(uint32_t word) { return word * 0x9e3779b1 >> 16; }

uint32_t store_log_line(StoreLog *log, const Place *place) {
    if (!place || !place->line) return UNKNOWN_LINE;
    for (uint32_t i = 0; i < log->line_count; i++)
        if (log->lines[i].line == place->line && strcmp(log->lines[i].file, place->file) == 0) return i + 1;
    if (log->line_count == COUNT_OF(log->lines)) return UNKNOWN_LINE;
    log->lines[log->line_count] = *place;
    return ++log->line_count;
}

void store_log_add(StoreLog *log, uint32_t word, uint32_t line) {
    size_t slot = log_slot(word);
    bool by_another = log->recent[slot].word == word && log->recent[slot].line && log->recent[slot].line != line;
    log->recent[slot].word = word;
    log->recent[slot].line = by_another ? UNKNOWN_LINE : line;
}

const Place *store_log_find(const StoreLog *log, uint32_t word) {
    uint32_t line = log->recent[log_slot(word)].line;
    return log->recent[log_slot(word)].word == word && line && line != UNKNOWN_LINE ? &log->lines[line - 1] : NULL;
}

bool vgpu_ordered(const VgpuReport *report, size_t first, size_t second) {
    if (first >= second || second >= report->call_count) return false;
    const CallOrder *before = &report->calls[first].order, *after = &report->calls[second].order;
    if (before->process != after->process) return false;
    if (!before->number) return true;
    return before->track < after->tick_count && report->ticks[after->first_tick + before->track] >= before->number;
}
