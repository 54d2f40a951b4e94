// Runs a grid. Blocks run one after another, each to its end. Only when all resident blocks wait for memory to change
// is another let in beside them, up to the number that the card could hold.
#include "base/memory.h"
#include "gpu/checks/convergence.h"
#include "gpu/checks/races.h"
#include "gpu/checks/wording.h"
#include "gpu/engine/machine.h"
#include <stdlib.h>

enum { DEFAULT_MULTIPROCESSORS = 132, BLOCKS_PER_MULTIPROCESSOR = 32, WARPS_PER_MULTIPROCESSOR = 64 };
enum { MAX_FRUITLESS_STEPS = 1 << 23 }; // of polling while no thread changes memory

typedef enum { BLOCK_ENDED, BLOCK_BUSY, BLOCK_POLLING } BlockState;

static Block *new_block(Run *run) {
    Block *block = allocate(1, sizeof *block);
    block->warps = allocate(run->warp_count, sizeof(Warp));
    block->shared = allocate(SHARED_SLOTS, sizeof(Region *));
    for (unsigned i = 0; i < run->warp_count; i++) {
        unsigned threads = run->thread_count - i * WARP_SIZE;
        block->warps[i].block = block;
        block->warps[i].index = i;
        block->warps[i].lanes = threads < WARP_SIZE ? (1u << threads) - 1 : ALL_LANES;
    }
    order_block_create(run, block);
    return block;
}

static void free_block(Run *run, Block *block) {
    for (Warp *warp = block->warps; warp < block->warps + run->warp_count; warp++) {
        for (unsigned i = 0; i < warp->path_count; i++) {
            for (Frame *frame = warp->paths[i].frame, *caller; frame; frame = caller) {
                caller = frame->caller;
                frame_leave(run, frame, warp->paths[i].lanes);
            }
        }
        region_free(&warp->stacks);
    }
    for (unsigned slot = 0; slot < run->code->next_slot; slot++) {
        if (block->shared[slot]) region_free(block->shared[slot]);
        free(block->shared[slot]);
    }
    order_block_free(run, block);
    free(block->shared);
    free(block->warps);
    free(block);
}

static void start_warp(Run *run, Warp *warp) {
    Function *kernel = run->launch->kernel->function;
    Frame *frame = frame_enter(run, warp, kernel, NULL, warp->lanes);
    warp->paths[0] = (Path){frame, kernel->instructions, warp->lanes, PATH_READY};
    warp->path_count = frame != NULL;
    warp->alive = warp->lanes;
    warp->last_poll = warp->agreement_count = warp->polls = warp->repeated_polls = 0;
    warp->departures = (Departures){0};
}

static void start_block(Run *run, uint64_t number) {
    if (run->resident_count == run->block_count) *APPEND(run->blocks, run->block_count) = new_block(run);
    Block *block = run->blocks[run->resident_count++];
    block->number = number;
    split_index(number, run->launch->grid, block->index);
    block->alive = run->thread_count;
    memset(block->arrived, 0, sizeof block->arrived);
    for (unsigned slot = 0; slot < run->code->next_slot; slot++) {
        Region *array = block->shared[slot];
        if (!array) continue;
        memset(array->bytes, 0, array->size);
        memset(array->marks, 0, array->size);
        array->all_clean = false;
    }
    for (unsigned i = 0; i < run->warp_count; i++) start_warp(run, &block->warps[i]);
    order_block_starts(run, block);
}

static bool has_ready_path(const Warp *warp) {
    for (unsigned i = 0; i < warp->path_count; i++)
        if (warp->paths[i].state == PATH_READY) return true;
    return false;
}

static BlockState run_block(Run *run, Block *block) {
    order_block_resumes(run);
    while (!has_stopped(run)) {
        bool polling = false, busy = false;
        unsigned alive = block->alive;
        for (Warp *warp = block->warps; warp < block->warps + run->warp_count && !has_stopped(run); warp++) {
            if (has_ready_path(warp)) polling |= warp_run(run, warp);
            busy |= has_ready_path(warp);
        }
        if (!block->alive || has_stopped(run)) break;
        bool released = barriers_release(run, block);
        if (!released && !busy) stop_deadlock(run, block);
        if (busy && alive == block->alive) return polling ? BLOCK_POLLING : BLOCK_BUSY;
    }
    return BLOCK_ENDED;
}

static void renew_step_limit(Run *run) {
    const Launch *launch = run->launch;
    run->step_limit = launch->step_limit ?: UINT64_MAX;
    if (launch->patience && run->steps + launch->patience < run->step_limit)
        run->step_limit = run->steps + launch->patience;
}

// Gives each resident block a turn. Returns whether all of them are waiting for memory to change.
static bool run_residents(Run *run) {
    bool all_polling = true;
    for (size_t i = 0; i < run->resident_count && !has_stopped(run);) {
        Block *block = run->blocks[i];
        BlockState state = run_block(run, block);
        all_polling &= state == BLOCK_POLLING;
        if (state != BLOCK_ENDED) {
            i++;
        } else if (!has_stopped(run)) {
            memmove(run->blocks + i, run->blocks + i + 1, (--run->resident_count - i) * sizeof *run->blocks);
            run->blocks[run->resident_count] = block;
            renew_step_limit(run);
        }
    }
    return all_polling;
}

static size_t resident_limit(const Run *run) {
    const Launch *launch = run->launch;
    size_t each = WARPS_PER_MULTIPROCESSOR / run->warp_count,
           shared = launch->kernel->shared_bytes + launch->dynamic_shared_bytes;
    if (each > BLOCKS_PER_MULTIPROCESSOR) each = BLOCKS_PER_MULTIPROCESSOR;
    if (each * shared > MAX_SHARED_BYTES) each = MAX_SHARED_BYTES / shared ?: 1;
    return launch->multiprocessors * each;
}

static void run_grid(Run *run) {
    const unsigned *grid = run->launch->grid;
    uint64_t total = (uint64_t)grid[0] * grid[1] * grid[2], started = 0, last_change = 0;
    bool all_polling = true;
    while (!has_stopped(run) && (started < total || run->resident_count)) {
        uint64_t changes = run->changes;
        // Doubling keeps the time linear when every block waits for the last.
        size_t wanted = all_polling || !run->resident_count ? run->resident_count ?: 1 : 0, admitted = 0;
        for (; admitted < wanted && started < total && run->resident_count < resident_limit(run); admitted++)
            start_block(run, started++);
        all_polling = run_residents(run);
        if (admitted || !all_polling || changes != run->changes) last_change = run->steps;
        else if (run->steps - last_change > MAX_FRUITLESS_STEPS) stop_waiting(run, total - started);
    }
}

static void number_threads(Run *run) {
    run->thread_indexes = allocate(run->warp_count, sizeof *run->thread_indexes);
    for (unsigned thread = 0; thread < run->thread_count; thread++) {
        unsigned index[3];
        split_index(thread, run->launch->block, index);
        for (int axis = 0; axis < 3; axis++)
            run->thread_indexes[thread / WARP_SIZE][axis][thread % WARP_SIZE] = index[axis];
    }
}

static void load_parameters(Run *run) {
    size_t bytes = run->launch->kernel->parameter_bytes;
    run->parameters = (Region){.size = bytes, .space = SPACE_PARAM, .written = true, .all_clean = true};
    run->parameters.bytes = allocate(bytes + sizeof(uint32_t), 1); // They are read a word at a time.
    if (bytes) memcpy(run->parameters.bytes, run->launch->parameters, bytes);
}

static void report_counts(const Run *run, Counts *counts) {
    const LaunchObserver *observer = &run->launch->observer;
    *counts = (Counts){0};
    for (size_t line = 0; run->lines && line < run->code->line_count; line++) {
        if (!run->lines[line].steps) continue;
        counts_add(counts, &run->lines[line]);
        if (observer->line_counts) observer->line_counts(observer->context, run->code->lines[line], &run->lines[line]);
    }
    counts->steps = run->steps;
}

static void free_run(Run *run) {
    for (size_t i = 0; i < run->block_count; i++) free_block(run, run->blocks[i]);
    frames_free(run);
    order_free(run);
    free(run->blocks);
    free(run->thread_indexes);
    free(run->parameters.bytes);
    pages_free(run->lines, sizeof(Counts) << LINE_BITS);
    free(run->findings);
}

LaunchResult launch_run(const Launch *launch, Findings *findings, Counts *counts) {
    Launch settled = *launch;
    if (settled.multiprocessors <= 0) settled.multiprocessors = DEFAULT_MULTIPROCESSORS;
    DeviceCode *code = launch->kernel->function->module->code;
    Run run = {.launch = &settled, .code = code};
    renew_step_limit(&run);
    run.number = ++heap_checks(code->heap)->launch_count;
    run.thread_count = launch->block[0] * launch->block[1] * launch->block[2];
    run.warp_count = round_up(run.thread_count, WARP_SIZE) / WARP_SIZE;
    run.findings = reallocate(NULL, 1, sizeof(Findings));
    run.findings->count = 0;
    run.spare_frames = allocate(code->function_count, sizeof(Frame *));
    if (launch->counted && !(run.lines = pages_allocate(sizeof(Counts) << LINE_BITS))) stop_for_memory(&run, 0);
    number_threads(&run);
    load_parameters(&run);
    order_create(&run);
    find_written_allocations(&run);
    run_grid(&run);
    report_counts(&run, counts);
    deliver_findings(&run, findings);
    free_run(&run);
    return run.result;
}
