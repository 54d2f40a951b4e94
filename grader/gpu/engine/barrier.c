// Barriers across a block. As on current cards, threads that have ended count as having arrived.
#include "gpu/checks/convergence.h"
#include "gpu/checks/ordering.h"
#include "gpu/checks/taint.h"

#define EACH_WAITING(run, block, number, warp, path)                                     \
    for (Warp *warp = (block)->warps; warp < (block)->warps + (run)->warp_count; warp++) \
        for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)    \
            if (path->state == PATH_AT_BARRIER && barrier_number(path) == (number))

static unsigned barrier_number(const Path *path) {
    return path->frame->planes[path->next->in[0]][first_lane(path->lanes)] % NAMED_BARRIERS;
}

void barrier_arrive(const Step *step, Path *path) {
    Block *block = step->warp->block;
    unsigned number = barrier_number(path);
    taint_use(step, step->in->in[2], step->lanes);
    block->arrived[number] += lane_count(step->lanes);
    block->expected[number] = input(step, 1)[first_lane(step->lanes)];
    if (step->run->lines) step->run->lines[line_of(step)].barriers++;
    if (step->in->variant == BARRIER_ARRIVE) path->next++;
    else path->state = PATH_AT_BARRIER;
}

static void give_result(const Step *step, unsigned votes, unsigned voters) {
    BarrierKind kind = step->in->variant;
    uint32_t result = kind == BARRIER_COUNT ? votes : all_if(kind == BARRIER_AND ? votes == voters : votes > 0);
    EACH_LANE(lane, step->lanes) output(step, 0)[lane] = result;
}

static void release(Run *run, Block *block, unsigned number) {
    unsigned votes = 0, voters = 0;
    Step first = {0};
    EACH_WAITING(run, block, number, warp, path) {
        Step step = step_at(run, warp, path);
        if (step.in->output_count) votes += lane_count(true_lanes(input(&step, 2)) & step.lanes);
        voters += lane_count(step.lanes);
        if (!first.in) first = step;
        else if (!block->expected[number] && line_of(&step) != line_of(&first)) check_same_barrier(&first, &step);
    }
    if (first.in && !block->expected[number] && block->alive < run->thread_count) report_absent_from_barrier(&first);
    EACH_WAITING(run, block, number, warp, path) {
        Step step = step_at(run, warp, path);
        if (step.in->output_count) give_result(&step, votes, voters);
        path->state = PATH_READY;
        path->next++;
        warp->polls = warp->agreement_count = 0;
        memset(warp->departures.last_store, 0, sizeof warp->departures.last_store);
    }
    for (Warp *warp = block->warps; block->alive < run->thread_count && warp < block->warps + run->warp_count; warp++)
        warp->departures.missed = ~warp->alive;
    order_barrier(run, block);
}

bool barriers_release(Run *run, Block *block) {
    bool any = false;
    for (unsigned number = 0; number < NAMED_BARRIERS; number++) {
        unsigned expected = block->expected[number], arrived = block->arrived[number];
        if (!arrived || (arrived < block->alive && (!expected || arrived < expected))) continue;
        release(run, block, number);
        block->arrived[number] = 0;
        any = true;
    }
    return any;
}
