#include "gpu/checks/convergence.h"
#include "gpu/checks/wording.h"
#include <inttypes.h>

static unsigned thread_of(const Warp *warp, unsigned lane) { return warp->index * WARP_SIZE + lane; }

static Phrase first_thread(const Step *step, bool capital) {
    return thread_in_block(step->run, thread_of(step->warp, first_lane(step->lanes)), capital);
}

static void name_other(Run *run, Finding *finding, LineId line) {
    if (finding) finding->other = place_of(run, line);
}

// Of two barriers, the one that some threads skipped is likely that within a branch, or else the earlier.
static bool is_more_suspect(const Step *one, const Step *other) {
    if ((one->in->flags ^ other->in->flags) & FLAG_SOME_ROUNDS) return one->in->flags & FLAG_SOME_ROUNDS;
    return one->run->code->lines[line_of(one)]->line < one->run->code->lines[line_of(other)]->line;
}

void check_same_barrier(const Step *one, const Step *other) {
    Run *run = one->run;
    if (is_more_suspect(other, one)) {
        check_same_barrier(other, one);
        return;
    }
    if (!(one->in->flags & other->in->flags & FLAG_ALIGNED) || reported(run, "barrier", SEVERITY_ERROR, line_of(one)) ||
        reported(run, "barrier", SEVERITY_ERROR, line_of(other)))
        return;
    name_other(run,
               report(run, "barrier", SEVERITY_ERROR, line_of(one),
                      "%s waited at this barrier, while %s waited at the one on %s.\n"
                      "All threads of a block must reach the same __syncthreads(), the same number of times. Move it "
                      "out of any branch or loop that threads take differently.",
                      step_thread(one, first_lane(one->lanes)).text, first_thread(other, false).text,
                      line_name(run, line_of(other), line_of(one)).text),
               line_of(other));
}

// Returns those of a warp's ended lanes that skipped the step and went on, as against leaving before it.
static Lanes went_past(const Step *step, const Warp *warp) {
    // Counted code is optimized, and no longer shows which is which.
    if (step->run->launch->counted) return 0;
    const Place *here = step->run->code->lines[line_of(step)];
    Lanes ended = warp->lanes & ~warp->alive & ~warp->departures.returned, lanes = 0;
    if (step->in->op == OP_COLLECTIVE && step->in->variant != WARP_SYNC) return ended;
    if (step->in->flags & FLAG_EVERY_ROUND) return 0;
    if (step->in->flags & FLAG_SOME_ROUNDS && step->in->op == OP_BARRIER) return ended & ~warp->departures.missed;
    EACH_LANE(lane, ended) {
        const Place *store = step->run->code->lines[warp->departures.last_store[lane]];
        if (store->line > here->line && strcmp(store->file, here->file) == 0) lanes |= LANE_BITS[lane];
    }
    return lanes;
}

void report_absent_from_barrier(const Step *barrier) {
    Run *run = barrier->run;
    const Block *block = barrier->warp->block;
    LineId line = line_of(barrier);
    const Warp *absent = NULL;
    if (!(barrier->in->flags & FLAG_ALIGNED) || reported(run, "barrier", SEVERITY_ERROR, line)) return;
    for (const Warp *warp = block->warps; warp < block->warps + run->warp_count; warp++) {
        if (!absent && warp->alive != warp->lanes) absent = warp;
        Lanes skipped = went_past(barrier, warp);
        if (!skipped) continue;
        report(run, "barrier", SEVERITY_ERROR, line,
               "%s went past this barrier without waiting at it: only %u of the %u threads came.\n"
               "Every thread of a block must reach each __syncthreads(). Keep the `if` around the work, and put the "
               "barrier outside it.",
               thread_name(run, block->number, thread_of(warp, first_lane(skipped)), true).text, block->alive,
               run->thread_count);
        return;
    }
    // Threads that left before one barrier are missing from all that follow.
    if (!absent || run->warned_of_leaving) return;
    run->warned_of_leaving = true;
    report(run, "barrier", SEVERITY_WARNING, line,
           "%s left the kernel without reaching this barrier: only %u of the %u threads came.\n"
           "Current cards do not wait for a thread that has left, but it also does not do its share of the work before "
           "the "
           "barrier. Let spare threads stay, and skip only their work.",
           thread_name(run, block->number, thread_of(absent, first_lane(absent->lanes & ~absent->alive)), true).text,
           block->alive, run->thread_count);
}

void check_mask(const Step *step, Lanes mask) {
    Run *run = step->run;
    Lanes unnamed = step->lanes & ~mask, skipped = mask & went_past(step, step->warp);
    if (unnamed && !reported(run, "barrier", SEVERITY_ERROR, line_of(step)))
        report(run, "barrier", SEVERITY_ERROR, line_of(step),
               "%s is lane %u of its warp, which the mask 0x%08x does not name.\n"
               "The mask has a bit for each lane, and must name every lane that makes the call. For a whole warp it is "
               "0xffffffff.",
               step_thread(step, first_lane(unnamed)).text, first_lane(unnamed), mask);
    if (!skipped || run->warned_of_mask) return;
    run->warned_of_mask = true;
    report(run, "barrier", SEVERITY_WARNING, line_of(step),
           "%s is named in the mask 0x%08x, but went past this call.\n"
           "The other lanes wait until it has left the kernel. Make the call outside the `if`, or take the mask from "
           "__ballot_sync before it.",
           step_thread(step, first_lane(skipped)).text, mask);
}

static const Path *path_of(const Warp *warp, unsigned lane) {
    const Path *path = warp->paths;
    while (!has_lane(path->lanes, lane)) path++;
    return path;
}

static void stop_at_collective(const Step *step) {
    Run *run = step->run;
    unsigned lane = first_lane(step->lanes);
    Lanes mask = input(step, 0)[lane], missing = 0;
    EACH_LANE(other, mask & step->warp->alive) {
        Step there = step_at(run, step->warp, path_of(step->warp, other));
        if (there.in->op != OP_COLLECTIVE || there.in->variant != step->in->variant || input(&there, 0)[other] != mask)
            missing |= LANE_BITS[other];
    }
    unsigned other = first_lane(missing ? missing : step->lanes);
    Step there = step_at(run, step->warp, path_of(step->warp, other));
    stop(run, LAUNCH_ENDLESS, "barrier", line_of(step),
         "%s waits here forever: its mask 0x%08x names lane %u, which waits %s.\n"
         "Every lane that a mask names must make the same call with the same mask. Make the call outside the `if`, or "
         "take the mask from __ballot_sync before it.",
         step_thread(step, lane).text, mask, other,
         there.in == step->in ? phrase("with the mask 0x%08x", input(&there, 0)[other]).text
                              : phrase("at %s", line_name(run, line_of(&there), line_of(step)).text).text);
    name_other(run, reported(run, "barrier", SEVERITY_ERROR, line_of(step)), line_of(&there));
}

// Returns the first lanes in the block that are in this state; `in` is NULL if there are none.
static Step find_waiting(Run *run, Block *block, PathState state) {
    for (Warp *warp = block->warps; warp < block->warps + run->warp_count; warp++)
        for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
            if (path->state == state) return step_at(run, warp, path);
    return (Step){0};
}

void stop_deadlock(Run *run, Block *block) {
    Step step = find_waiting(run, block, PATH_AT_COLLECTIVE);
    if (step.in) {
        stop_at_collective(&step);
        return;
    }
    step = find_waiting(run, block, PATH_AT_BARRIER);
    stop(run, LAUNCH_ENDLESS, "barrier", line_of(&step),
         "%s waits forever at this barrier, while others wait at another.\n"
         "Check the barriers' numbers, and how many threads each expects.",
         step_thread(&step, first_lane(step.lanes)).text);
}

void stop_waiting(Run *run, uint64_t blocks_not_started) {
    Step step = find_waiting(run, run->blocks[0], PATH_READY);
    Phrase advice = blocks_not_started
                        ? phrase("The card holds only %zu of these blocks at once, and the other %" PRIu64
                                 " cannot start until one ends. "
                                 "Blocks cannot safely wait for each other: end the kernel and launch another.",
                                 run->resident_count, blocks_not_started)
                        : phrase("Which thread should release the lock or raise the flag, and can it get that far? It "
                                 "cannot while it waits at a barrier.");
    stop(run, LAUNCH_ENDLESS, "deadlock", step.warp->poll_line ?: line_of(&step),
         "%s waits here forever, for a value that no thread is going to write.\n%s",
         step_thread(&step, first_lane(step.lanes)).text, advice.text);
}

// The loop is named by its first line, where the step count happens to run out matters little.
static LineId loop_line(const Step *step) {
    const Instruction *at = step->in;
    for (const Frame *frame = step->frame; frame; at = frame->call, frame = frame->caller) {
        const Instruction *first = frame->function->instructions, *end = first + frame->function->instruction_count;
        for (const Instruction *in = at; in < end; in++)
            if ((in->op == OP_JUMP || in->op == OP_BRANCH) && first + in->immediate <= at)
                return in->line ?: frame->line;
    }
    return line_of(step);
}

void stop_endless(const Step *step) {
    stop(step->run, LAUNCH_ENDLESS, "endless-loop", loop_line(step),
         "`%.200s` was still running when it had used up its steps; %s was here.\n"
         "Does every loop end, in every thread? Look for a step of 0, a counter that never changes, or an unsigned one "
         "that is compared with 0. A grid far larger than the data also takes this long.",
         step->run->launch->kernel->name,
         thread_name(step->run, step->warp->block->number, thread_of(step->warp, first_lane(step->lanes)), false).text);
}
