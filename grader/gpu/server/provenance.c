#include "gpu/server/provenance.h"
#include <string.h>

void note_shown_to_host(Server *server, size_t bytes, Site site) {
    if (!server->bytes_shown) server->first_shown_at = site;
    server->bytes_shown += bytes;
}

void note_host_acts(Server *server) { server->report->bytes_seen_by_host = server->bytes_shown; }

void note_uploaded(VgpuReport *report, const Allocation *memory, uint64_t offset, uint64_t bytes) {
    for (uint64_t at = offset / 4 * 4; at < offset + bytes && at + 4 <= memory->size; at += 4) {
        uint32_t word;
        memcpy(&word, memory->storage + at, sizeof word);
        if (!word_set_has(&report->stored_by_kernels, word)) word_set_add(&report->uploaded, word);
    }
}

void note_stored(VgpuReport *report, const Allocation *memory, const Place *place, uint64_t start, uint64_t end) {
    uint32_t line = store_log_line(&report->stores, place);
    for (uint64_t at = start / 4 * 4; at < end && at + 4 <= memory->size; at += 4) {
        uint32_t word;
        memcpy(&word, memory->storage + at, sizeof word);
        word_set_add(&report->stored_by_kernels, word);
        store_log_add(&report->stores, word, line);
    }
}
