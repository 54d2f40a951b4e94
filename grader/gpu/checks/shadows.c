#include "gpu/checks/shadows.h"

void shadows_begin(Shadows *shadows, const Run *run, const void *self) {
    shadows->owner = observer_bit(run->observers, self);
}

void shadows_end(Shadows *shadows) { notes_free(&shadows->frames, NULL); }

void tags_clear(Shadows *shadows, Frame *frame, PlaneId plane, Lanes lanes) {
    if (!(tagged_lanes(shadows, frame, plane) & lanes)) return;
    if (!(plane_shadow(shadows, frame, plane)->lanes &= ~lanes)) frame_watch(frame, plane, shadows->owner, false);
}

void tag_set(Shadows *shadows, Frame *frame, PlaneId plane, unsigned lane, Tag tag) {
    if (!tag.bits || !tag.label) {
        tags_clear(shadows, frame, plane, LANE_BITS[lane]);
        return;
    }
    if (!(frame->watchers[plane] & shadows->owner)) {
        notes_make(&shadows->frames, frame->id, frame->function->plane_count * sizeof(PlaneShadow));
        plane_shadow(shadows, frame, plane)->lanes = 0;
        frame_watch(frame, plane, shadows->owner, true);
    }
    PlaneShadow *shadow = plane_shadow(shadows, frame, plane);
    shadow->lanes |= LANE_BITS[lane];
    shadow->tags[lane] = tag;
}

void tags_clear_outputs(Shadows *shadows, const Step *step, Lanes lanes) {
    EACH_PLANE(outputs(step->in), plane) tags_clear(shadows, step->frame, *plane, lanes);
}

void tags_hand_over(Shadows *shadows, const Handover *handover) {
    tags_clear(shadows, handover->to, handover->to_plane, handover->lanes);
    EACH_LANE(lane, tagged_lanes(shadows, handover->from, handover->from_plane) & handover->lanes)
    tag_set(shadows, handover->to, handover->to_plane, lane,
            tag_get(shadows, handover->from, handover->from_plane, lane));
}
