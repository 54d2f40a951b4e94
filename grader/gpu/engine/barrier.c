#include "gpu/engine/barrier.h"

void barrier_arrive(const Step *step, Path *path) {
    Block *block = step->warp->block;
    unsigned number = barrier_number(path);
    block->arrived[number] += lane_count(step->lanes);
    block->expected[number] = input(step, 1)[first_lane(step->lanes)];
    TELL(step->run, barrier_reached, step);
    if (step->in->variant == BARRIER_ARRIVE) path->next++;
    else path->state = PATH_AT_BARRIER;
}

static void give_result(const Step *step, unsigned votes, unsigned voters) {
    BarrierKind kind = step->in->variant;
    uint32_t result = kind == BARRIER_COUNT ? votes : all_if(kind == BARRIER_AND ? votes == voters : votes > 0);
    EACH_LANE(lane, step->lanes) output(step, 0)[lane] = result;
}

static void release(Run *run, Block *block, unsigned number) {
    TELL(run, barrier_opens, run, block, number);
    unsigned votes = 0, voters = 0;
    EACH_WAITING(run, block, number, warp, path) {
        Step step = step_at(run, warp, path);
        if (step.in->output_count) votes += lane_count(true_lanes(input(&step, 2)) & step.lanes);
        voters += lane_count(step.lanes);
    }
    EACH_WAITING(run, block, number, warp, path) {
        Step step = step_at(run, warp, path);
        if (step.in->output_count) give_result(&step, votes, voters);
        path->state = PATH_READY;
        path->next++;
        warp->polls = 0;
    }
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
