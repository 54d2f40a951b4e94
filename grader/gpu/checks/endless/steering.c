#include "gpu/checks/endless/steering.h"
#include <stdlib.h>

static InstructionUse *use_of(Steering *steering, const Function *function, const Instruction *in) {
    if (!steering->functions) {
        steering->function_count = function->module->code->function_count;
        steering->functions = allocate(steering->function_count, sizeof *steering->functions);
    }
    FunctionUse *use = &steering->functions[function->id];
    if (!use->instructions)
        *use = (FunctionUse){function, allocate(function->instruction_count, sizeof *use->instructions),
                             allocate(function->plane_count, sizeof *use->steering_planes)};
    return &use->instructions[in - function->instructions];
}

void steering_note_executed(Steering *steering, const Function *function, const Instruction *first,
                            const Instruction *end) {
    InstructionUse *uses = use_of(steering, function, first);
    for (InstructionUse *use = uses; use < uses + (end - first); use++) {
        steering->has_grown |= !use->has_run;
        use->has_run = true;
    }
}

void steering_note_access(Steering *steering, const Access *access) {
    size_t index = 0;
    while (index < steering->region_count && steering->regions[index] != access->region) index++;
    if (index == MAX_STEERING_REGIONS) {
        steering->is_unpredictable = true;
        return;
    }
    if (index == steering->region_count) steering->regions[steering->region_count++] = access->region;
    InstructionUse *use = use_of(steering, access->step->frame->function, access->step->in);
    RegionSet region = (RegionSet)1 << index;
    steering->has_grown |= !(use->regions & region);
    use->regions |= region;
    if (access->kind != ACCESS_LOAD) steering->written_regions |= region;
}

static bool has_steering_output(const FunctionUse *use, const Instruction *in) {
    EACH_PLANE(outputs(in), plane) if (use->steering_planes[*plane]) return true;
    return false;
}

// Notes what else steers because of this instruction, and returns how many of its first inputs do.
static size_t follow_back(Steering *steering, const Instruction *in, RegionSet regions, bool output_steers) {
    enum { ADDRESS = 2, MASK = 1 };
    size_t all = inputs(in).count;
    switch (in->op) {
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
        if (output_steers) {
            steering->has_grown |= (regions & ~steering->steering_regions) != 0;
            steering->steering_regions |= regions;
            steering->waits |= in->op == OP_ATOMIC || in->flags & (FLAG_VOLATILE | FLAG_STRONG);
        }
        return regions & steering->steering_regions ? all : ADDRESS;
    case OP_COLLECTIVE: // The lanes that meet may be at different instructions.
        steering->has_grown |= output_steers && !steering->steers_by_lanes;
        steering->steers_by_lanes |= output_steers;
        return steering->steers_by_lanes ? all : MASK;
    case OP_PROBE: return 0;
    case OP_FENCE: steering->waits = true; return 0;
    case OP_CLOCK: steering->is_unpredictable |= output_steers; return 0;
    case OP_LIBRARY:
        steering->is_unpredictable |= output_steers || in->variant == LIBRARY_MALLOC || in->variant == LIBRARY_FREE;
        return 0;
    default: return !is_pure(in) || output_steers ? all : 0;
    }
}

// All arguments and results of calls count as steering, so each function can be settled by itself.
static void settle_function(Steering *steering, FunctionUse *use) {
    const Function *function = use->function;
    for (PlaneId result = 0; result < function->result_planes; result++) use->steering_planes[result] = true;
    for (size_t i = function->instruction_count; i-- > 0;) {
        const Instruction *in = &function->instructions[i];
        if (!use->instructions[i].has_run) continue;
        PlaneList planes = inputs(in);
        planes.count = follow_back(steering, in, use->instructions[i].regions, has_steering_output(use, in));
        EACH_PLANE(planes, plane) {
            steering->has_grown |= !use->steering_planes[*plane];
            use->steering_planes[*plane] = true;
        }
    }
}

void steering_settle(Steering *steering) {
    while (steering->has_grown) {
        steering->has_grown = false;
        for (size_t i = 0; i < steering->function_count; i++)
            if (steering->functions[i].instructions) settle_function(steering, &steering->functions[i]);
    }
}

bool steering_has_plane(const Steering *steering, const Function *function, PlaneId plane) {
    const bool *planes = steering->functions[function->id].steering_planes;
    return planes && planes[plane];
}

void steering_free(Steering *steering) {
    for (size_t i = 0; i < steering->function_count; i++) {
        free(steering->functions[i].instructions);
        free(steering->functions[i].steering_planes);
    }
    free(steering->functions);
}
