#include "gpu/engine/calls.h"
#include "gpu/decoder/function.h"
#include "gpu/engine/collective.h"
#include "gpu/engine/frames.h"
#include "gpu/engine/paths.h"
#include "gpu/engine/wording.h"

VECTORIZED static void hand_over(Run *run, Handover handover) {
    const Frame *from = handover.from, *to = handover.to;
    ObserverSet watchers = from->watchers[handover.from_plane] | to->watchers[handover.to_plane];
    if (watchers) TELL_SOME(run, watchers, handover, &handover);
    copy_lanes(to->planes[handover.to_plane], from->planes[handover.from_plane], handover.lanes);
}

static Function *function_at(const Step *step, unsigned lane) {
    const CallSite *site = step->in->call;
    const DeviceCode *code = step->run->code;
    const PlaneId *address = site->arguments + site->argument_count - 2;
    uint32_t low = step->frame->planes[address[0]][lane], window = step->frame->planes[address[1]][lane];
    uint32_t id = low / FUNCTION_ALIGNMENT;
    bool is_function = window == WINDOW_FUNCTIONS && low % FUNCTION_ALIGNMENT == 0 && id < code->function_count;
    return is_function && !code->functions[id]->syntax->is_kernel ? code->functions[id] : NULL;
}

// Returns the function that the first lane calls through its pointer, and leaves in `lanes` those that call it too.
static Function *indirect_callee(const Step *step, Lanes *lanes) {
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

void execute_call(const Step *step, Path *path) {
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
        hand_over(step->run, (Handover){step->frame, frame, site->arguments[i], callee->result_planes + i, lanes});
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
    warp->alive &= ~step->lanes;
    warp->block->alive -= lane_count(step->lanes);
    path_remove(warp, path);
    if (warp->path_count) collectives_release(step->run, warp);
}

static void return_from(const Step *step, Path *path) {
    Frame *frame = step->frame;
    const CallSite *site = frame->call->call;
    for (size_t i = 0; i < site->result_count; i++)
        hand_over(step->run, (Handover){frame, frame->caller, i, site->results[i], step->lanes});
    path->frame = frame->caller;
    path->next = frame->call + 1;
    frame_leave(step->run, frame, step->lanes);
}

void execute_return(const Step *step, Path *path) {
    TELL(step->run, returns, step);
    (ends_threads(step) ? end_threads : return_from)(step, path);
}
