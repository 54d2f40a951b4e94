#include "gpu/engine/collective.h"
#include "gpu/code/arithmetic.h"
#include "gpu/engine/paths.h"

// The lanes that do one operation together, and what each brings.
typedef struct {
    Lanes lanes;
    uint64_t values[WARP_SIZE];
} Group;

VECTORIZED static Lanes lanes_with_mask(const Path *path, Lanes mask) {
    const uint32_t *masks = path->frame->planes[path->next->in[MASK_INPUT]];
    Lanes lanes = 0;
    EVERY_LANE(lane) lanes |= all_if(masks[lane] == mask) & LANE_BITS[lane];
    return lanes & path->lanes;
}

static Lanes waiting_lanes(const Warp *warp, CollectiveKind kind, Lanes mask) {
    Lanes lanes = 0;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_AT_COLLECTIVE && path->next->variant == kind) lanes |= lanes_with_mask(path, mask);
    return lanes;
}

VECTORIZED static void shuffle(const Group *group, const Step *step) {
    _Alignas(64) Plane sources, in_range, values;
    const uint32_t *distances = input(step, LANE_INPUT), *controls = input(step, CLAMP_INPUT);
    CollectiveKind kind = step->in->variant;
    EVERY_LANE(lane) {
        int wanted = lane_to_read(kind, lane, distances[lane], controls[lane]);
        in_range[lane] = all_if(wanted >= 0);
        sources[lane] = wanted < 0 ? lane : (unsigned)wanted;
    }
    EVERY_LANE(lane) values[lane] = group->values[sources[lane]];
    copy_lanes(output(step, 0), values, step->lanes);
    copy_lanes(output(step, 1), in_range, step->lanes);
}

static Lanes lanes_holding(const Group *group, uint64_t value) {
    Lanes lanes = 0;
    EACH_LANE(lane, group->lanes) lanes |= all_if(group->values[lane] == value) & LANE_BITS[lane];
    return lanes;
}

// Returns the result of an operation that gives the same to all its lanes.
static uint32_t common_result(const Group *group, const Instruction *in) {
    uint64_t first = group->values[first_lane(group->lanes)];
    Lanes ayes = group->lanes & ~lanes_holding(group, 0);
    switch (in->variant) {
    case VOTE_ALL: return all_if(ayes == group->lanes);
    case VOTE_ANY: return all_if(ayes);
    case VOTE_UNIFORM: return all_if(!ayes || ayes == group->lanes);
    case VOTE_BALLOT: return ayes;
    case MATCH_ALL: return lanes_holding(group, first) == group->lanes ? group->lanes : 0;
    default:
        EACH_LANE(lane, group->lanes & (group->lanes - 1))
        first = atomic_result(in->immediate, in->type, first, group->values[lane], 0);
        return first;
    }
}

static void give_results(const Group *group, const Step *step) {
    const Instruction *in = step->in;
    if (in->variant == WARP_SYNC) return;
    if (in->variant <= SHUFFLE_INDEX) {
        shuffle(group, step);
        return;
    }
    uint32_t common = in->variant == MATCH_ANY ? 0 : common_result(group, in);
    EACH_LANE(lane, step->lanes) {
        output(step, 0)[lane] = in->variant == MATCH_ANY ? lanes_holding(group, group->values[lane]) : common;
        output(step, 1)[lane] = all_if(common);
    }
}

// The lanes that take no part bring 0.
VECTORIZED static void bring(Group *group, const Step *step, bool is_first) {
    const uint32_t *low = input(step, VALUE_INPUT), *high = input(step, VALUE_INPUT + 1);
    Lanes lanes = step->lanes;
    if (is_first) memset(group->values, 0, sizeof group->values);
    EVERY_LANE(lane) {
        uint32_t chosen = all_if(lanes & LANE_BITS[lane]);
        group->values[lane] |= join_words(low[lane] & chosen, high[lane] & chosen);
    }
}

static void perform(Run *run, Warp *warp, Lanes lanes, Lanes mask) {
    Group group;
    Meeting meeting;
    Path *paths[WARP_SIZE];
    group.lanes = meeting.lanes = lanes;
    meeting.mask = mask;
    meeting.count = 0;
    for (Path *path = warp->paths, *end = path + warp->path_count; path < end; path++) {
        if (!(path->lanes & lanes)) continue;
        paths[meeting.count] = path_split(warp, path, path->lanes & lanes);
        Step *step = &meeting.members[meeting.count];
        *step = step_at(run, warp, paths[meeting.count++]);
        bring(&group, step, meeting.count == 1);
    }
    TELL(run, meeting, &meeting);
    for (unsigned i = 0; i < meeting.count; i++) {
        give_results(&group, &meeting.members[i]);
        paths[i]->state = PATH_READY;
        paths[i]->next++;
    }
}

bool collectives_release(Run *run, Warp *warp) {
    Lanes tried = 0;
    bool any = false;
    for (unsigned i = 0; i < warp->path_count; i++) {
        const Path *path = &warp->paths[i];
        while (path->state == PATH_AT_COLLECTIVE && path->lanes & ~tried) {
            Lanes mask = path->frame->planes[path->next->in[MASK_INPUT]][first_lane(path->lanes & ~tried)];
            Lanes waiting = waiting_lanes(warp, path->next->variant, mask);
            tried |= waiting;
            if (mask & warp->alive & ~waiting) continue;
            perform(run, warp, waiting, mask);
            any = true;
        }
    }
    return any;
}
