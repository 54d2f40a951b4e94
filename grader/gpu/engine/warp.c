// Runs one warp. Of its paths, the one furthest behind goes first, so lanes that part meet again. A path that keeps
// polling memory gives way to the others, as on every card since Volta.
#include "gpu/checks/convergence.h"
#include "gpu/checks/ordering.h"
#include "gpu/checks/taint.h"
#include "gpu/checks/wording.h"
#include "gpu/engine/machine.h"

// A path gives way after this many polls of any kind, and after this many steps in case it waits in some other way.
enum { MAX_POLLS = 1024, MAX_TURN_STEPS = 1 << 22, MAX_WAKINGS = 256 };

Path *path_split(Warp *warp, Path *path, Lanes lanes) {
    if (lanes == path->lanes) return path;
    Path *added = &warp->paths[warp->path_count++];
    *added = *path;
    added->lanes = lanes;
    path->lanes &= ~lanes;
    return added;
}

static void path_remove(Warp *warp, Path *path) { *path = warp->paths[--warp->path_count]; }

// A path inside a call stands at that call in its caller's frame.
static bool is_behind(const Path *one, const Path *other) {
    const Frame *a = one->frame, *b = other->frame;
    const Instruction *at_a = one->next, *at_b = other->next;
    while (a != b) {
        if (a->depth >= b->depth) at_a = a->call, a = a->caller;
        else at_b = b->call, b = b->caller;
    }
    return at_a != at_b ? at_a < at_b : one->frame->depth < other->frame->depth;
}

// Joins the paths that have met, and returns the one to run, or NULL. `stop` is where it would meet another.
static Path *choose_path(Warp *warp, const Instruction **stop) {
    Path *chosen = NULL;
    *stop = NULL;
    if (warp->path_count == 1) return warp->paths->state == PATH_READY ? warp->paths : NULL;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_READY && (!chosen || is_behind(path, chosen))) chosen = path;
    for (unsigned i = warp->path_count; chosen && i-- > 0;) {
        Path *path = &warp->paths[i];
        if (path == chosen || path->state != PATH_READY || path->frame != chosen->frame) continue;
        if (path->next != chosen->next) {
            if (!*stop || path->next < *stop) *stop = path->next;
            continue;
        }
        chosen->lanes |= path->lanes;
        if (chosen == &warp->paths[warp->path_count - 1]) chosen = path;
        path_remove(warp, path);
    }
    return chosen;
}

void note_poll(const Step *step, uint64_t address, uint64_t value) {
    Warp *warp = step->warp;
    uint64_t poll = (address * 0x9e3779b97f4a7c15 + value) * 0x9e3779b97f4a7c15 + step->lanes + (uintptr_t)step->in;
    warp->repeated_polls = poll == warp->last_poll ? warp->repeated_polls + 1 : 0;
    warp->last_poll = poll;
    warp->poll_line = line_of(step);
    warp->polls++;
}

static bool is_polling(const Warp *warp) { return warp->repeated_polls >= 2 || warp->polls >= MAX_POLLS; }

static Function *function_at(const Step *step, unsigned lane) {
    const CallSite *site = step->in->call;
    const DeviceCode *code = step->run->code;
    const PlaneId *address = site->arguments + site->argument_count - 2;
    uint32_t id = step->frame->planes[address[0]][lane], window = step->frame->planes[address[1]][lane];
    bool is_function = window == WINDOW_FUNCTIONS && id < code->function_count;
    return is_function && !code->functions[id]->syntax->is_kernel ? code->functions[id] : NULL;
}

// Returns the function that the first lane calls through its pointer, and leaves in `lanes` those that call it too.
static Function *indirect_callee(const Step *step, Lanes *lanes) {
    const CallSite *site = step->in->call;
    taint_use(step, site->arguments[site->argument_count - 1], step->lanes);
    Function *callee = function_at(step, first_lane(*lanes));
    EACH_LANE(lane, *lanes) if (function_at(step, lane) != callee) *lanes &= ~LANE_BITS[lane];
    if (!callee)
        stop(step->run, LAUNCH_ILLEGAL_ADDRESS, "host-pointer", line_of(step),
             "%s called through a pointer that does not point to a device function.\n"
             "An address taken in host code is that of host code. Keep the pointer in a __device__ variable, and "
             "fetch it with cudaMemcpyFromSymbol.",
             step_thread(step, first_lane(*lanes)).text);
    return callee;
}

static void call(const Step *step, Path *path) {
    const CallSite *site = step->in->call;
    Lanes lanes = step->lanes;
    Function *callee = site->callee ? site->callee : indirect_callee(step, &lanes);
    if (!callee) return;
    decode_function(callee);
    size_t count = site->argument_count - (site->callee ? 0 : 2);
    if (count != callee->parameter_planes || site->result_count != callee->result_planes) {
        stop(step->run, LAUNCH_TRAPPED, "crash", line_of(step),
             "%s called a function with arguments or a result that do not match its definition.",
             step_thread(step, first_lane(lanes)).text);
        return;
    }
    Frame *frame = frame_enter(step->run, step->warp, callee, step, lanes);
    if (!frame) return;
    for (size_t i = 0; i < count; i++)
        frame_copy_plane(frame, callee->result_planes + i, step->frame, site->arguments[i], lanes);
    path = path_split(step->warp, path, lanes);
    path->frame = frame;
    path->next = callee->instructions;
}

static void end_threads(const Step *step, Path *path) {
    Warp *warp = step->warp;
    for (Frame *frame = step->frame, *caller; frame; frame = caller) {
        caller = frame->caller;
        frame_leave(step->run, frame, step->lanes);
    }
    if (step->in->flags & FLAG_EXPLICIT) warp->departures.returned |= step->lanes;
    warp->alive &= ~step->lanes;
    warp->block->alive -= lane_count(step->lanes);
    path_remove(warp, path);
    if (warp->path_count) collectives_release(step->run, warp);
}

static void return_from(const Step *step, Path *path) {
    Frame *frame = step->frame;
    const CallSite *site = frame->call->call;
    for (size_t i = 0; i < site->result_count; i++)
        frame_copy_plane(frame->caller, site->results[i], frame, i, step->lanes);
    if (step->in->flags & FLAG_EXPLICIT && frame->function->has_barrier) step->warp->departures.returned |= step->lanes;
    path->frame = frame->caller;
    path->next = frame->call + 1;
    frame_leave(step->run, frame, step->lanes);
}

static void set_output(const Step *step, int index, uint32_t value) {
    EACH_LANE(lane, step->lanes) output(step, index)[lane] = value;
}

// Executes an instruction after which the same lanes go on to the next.
static void execute_in_place(const Step *step) {
    Run *run = step->run;
    switch (step->in->op) {
    case OP_FENCE: order_fence(step); break;
    case OP_ACTIVE_MASK: set_output(step, 0, step->lanes); break;
    case OP_CLOCK: // A wait for so many cycles should cost far fewer steps.
        run->changes++;
        set_output(step, 0, run->steps * TICKS_PER_STEP);
        set_output(step, 1, run->steps * TICKS_PER_STEP >> 32);
        break;
    case OP_LIBRARY: execute_library(step); break;
    case OP_TRAP:
        stop(run, LAUNCH_TRAPPED, "trap", line_of(step),
             "%s trapped, which ends the whole launch.\n"
             "Either it called __trap(), or it came to a place that the compiler holds to be unreachable.",
             step_thread(step, first_lane(step->lanes)).text);
        break;
    default:
        stop(run, LAUNCH_UNSUPPORTED, "unsupported", line_of(step),
             "The virtual GPU does not support `%.200s`.\n"
             "That is no mistake of yours, but this kernel can run only on a real GPU.",
             step->in->text);
    }
}

// Only a jump that some lanes take comes here, and only if it calls for a new choice among paths.
// Returns whether they stalled.
static bool jump(const Step *step, Path *path, uint64_t turn_end) {
    Warp *warp = step->warp;
    const Instruction *target = step->frame->function->instructions + step->in->immediate;
    Lanes taken = lanes_that_jump(step);
    bool stalls = target <= step->in && (is_polling(warp) || step->run->steps > turn_end);
    path->next = step->in + 1;
    for (Path *other = warp->paths; !stalls && other < warp->paths + warp->path_count; other++) {
        if (other == path || other->next != target || other->frame != step->frame || other->state != PATH_READY)
            continue;
        other->lanes |= taken;
        if (!(path->lanes &= ~taken)) path_remove(warp, path);
        return false;
    }
    Path *jumper = path_split(warp, path, taken);
    jumper->next = target;
    if (stalls) jumper->state = PATH_STALLED;
    return stalls;
}

// Runs a path until it is time to choose again. Returns whether it stalled.
static bool run_path(Run *run, Warp *warp, Path *path, const Instruction *stop_at, uint64_t turn_end) {
    uint64_t loop_limit = turn_end < run->step_limit ? turn_end : run->step_limit;
    for (Step step = step_at(run, warp, path); !has_stopped(run); path->next = ++step.in) {
        if (step.in->op <= OP_BRANCH) compute(&step, stop_at, is_polling(warp) ? 0 : loop_limit);
        const Instruction *in = path->next = step.in;
        if (in == stop_at) return false;
        if (run->lines) run->lines[line_of(&step)].steps++;
        if (++run->steps > run->step_limit) {
            stop_endless(&step);
            return false;
        }
        switch (in->op) {
        case OP_JUMP:
        case OP_BRANCH: return jump(&step, path, turn_end);
        case OP_CALL: call(&step, path); return false;
        case OP_RETURN: (in->variant || !step.frame->caller ? end_threads : return_from)(&step, path); return false;
        case OP_BARRIER: barrier_arrive(&step, path); return false;
        case OP_COLLECTIVE:
            path->state = PATH_AT_COLLECTIVE;
            collectives_release(run, warp);
            return false;
        case OP_LOAD:
        case OP_STORE:
        case OP_ATOMIC: execute_access(&step); break;
        default: execute_in_place(&step);
        }
    }
    return false;
}

static bool wake_stalled(Warp *warp) {
    bool any = false;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_STALLED) path->state = PATH_READY, any = true;
    return any;
}

// Runs each ready path until it ends or waits. Returns whether any stalled on a poll.
static bool run_ready_paths(Run *run, Warp *warp, bool *ran_long) {
    uint64_t turn_end = run->steps + MAX_TURN_STEPS;
    bool polled = false;
    const Instruction *stop_at;
    for (Path *path; !has_stopped(run) && (path = choose_path(warp, &stop_at));) {
        if (!run_path(run, warp, path, stop_at, turn_end)) continue;
        polled |= is_polling(warp);
        *ran_long |= warp->polls >= MAX_POLLS || run->steps > turn_end;
        warp->polls = warp->repeated_polls = 0;
        turn_end = run->steps + MAX_TURN_STEPS;
    }
    return polled;
}

bool warp_run(Run *run, Warp *warp) {
    order_warp_resumes(run);
    for (unsigned wakings = 0;; wakings++) {
        uint64_t changes = run->changes;
        bool ran_long = false, polled = run_ready_paths(run, warp, &ran_long);
        if (!wake_stalled(warp)) return false;
        if (has_stopped(run) || ran_long || changes == run->changes || wakings == MAX_WAKINGS) return polled;
    }
}
