#include "gpu/checks/races/writes.h"
#include <stdlib.h>

enum { MOST_ENTRIES = 1 << 19 }; // Later cells go unlogged, and the earlier ones stand for them.

static uint64_t key_in_block(Cell cell, Moment moment) {
    return joint_key(joint_key(cell.address, moment.block), moment.barriers + 1);
}

static Writes *find(const WriteLog *log, uint64_t key) {
    int place = table_find(&log->places, "", key);
    return place == NOT_FOUND ? NULL : &log->items[place];
}

static void add_to(WriteLog *log, uint64_t key, Moment moment, int atomic, uint32_t old, uint32_t value) {
    Writes *writes = find(log, key);
    if (!writes) {
        if (log->count == MOST_ENTRIES) return;
        table_set(&log->places, "", key, log->count);
        writes = APPEND(log->items, log->count);
        *writes = (Writes){.first = moment, .value = value};
    }
    writes->has_several_blocks |= moment.block != writes->first.block;
    writes->has_several_threads |= moment.thread != writes->first.thread;
    writes->values_differ |= value != writes->value;
    if (atomic < 0) writes->has_store = true;
    else writes->atomics |= 1u << atomic;
    if (old == value || writes->changes++) return;
    writes->changer = moment;
    writes->before = old;
    writes->after = value;
}

void writes_add(WriteLog *log, Cell cell, Moment moment, int atomic, uint32_t old, uint32_t value) {
    if (!cell.is_shared) add_to(log, cell.address, moment, atomic, old, value);
    add_to(log, key_in_block(cell, moment), moment, atomic, old, value);
}

const Writes *writes_racing(const WriteLog *log, Cell cell, Moment reader, bool *is_remote) {
    const Writes *all = cell.is_shared ? NULL : find(log, cell.address);
    *is_remote = all && (all->has_several_blocks || all->first.block != reader.block);
    if (*is_remote || (!all && !cell.is_shared)) return all;
    const Writes *near = find(log, key_in_block(cell, reader));
    if (!near || near->has_several_threads) return near;
    bool same_warp = near->first.thread / WARP_SIZE == reader.thread / WARP_SIZE;
    return near->first.thread == reader.thread || (same_warp && near->first.meetings != reader.meetings) ? NULL : near;
}

bool writes_begin_with(const WriteLog *log, Cell cell, Moment moment) {
    const Writes *writes = find(log, cell.is_shared ? key_in_block(cell, moment) : cell.address);
    return writes && writes->has_store && writes->first.block == moment.block && writes->first.thread == moment.thread;
}

void writes_free(WriteLog *log) {
    table_free(&log->places);
    free(log->items);
}
