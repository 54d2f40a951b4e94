// Lets a checker follow values through registers, by giving the lanes of a plane a tag. The engine tells the checker of
// each instruction that touches a plane with a tag, and of no other.
#pragma once
#include "gpu/engine/machine.h"
#include "gpu/engine/notes.h"

typedef struct {
    uint32_t bits;  // of the value that the label is about
    uint32_t label; // the checker's own; a tag with no bits or no label is no tag
} Tag;

typedef struct {
    Lanes lanes;
    Tag tags[WARP_SIZE];
} PlaneShadow;

typedef struct {
    ObserverSet owner;
    Notes frames; // a PlaneShadow for each plane, which counts only while the owner watches the plane
} Shadows;

// For the start and the end of each launch. `self` is the checker's state.
void shadows_begin(Shadows *shadows, const Run *run, const void *self);
void shadows_end(Shadows *shadows);

void tag_set(Shadows *shadows, Frame *frame, PlaneId plane, unsigned lane, Tag tag);
void tags_clear(Shadows *shadows, Frame *frame, PlaneId plane, Lanes lanes);
void tags_clear_outputs(Shadows *shadows, const Step *step, Lanes lanes);
void tags_hand_over(Shadows *shadows, const Handover *handover);

INLINE PlaneShadow *plane_shadow(const Shadows *shadows, const Frame *frame, PlaneId plane) {
    return (PlaneShadow *)note_at(&shadows->frames, frame->id) + plane;
}

INLINE Lanes tagged_lanes(const Shadows *shadows, const Frame *frame, PlaneId plane) {
    return frame->watchers[plane] & shadows->owner ? plane_shadow(shadows, frame, plane)->lanes : 0;
}

INLINE Tag tag_get(const Shadows *shadows, const Frame *frame, PlaneId plane, unsigned lane) {
    bool has_tag = has_lane(tagged_lanes(shadows, frame, plane), lane);
    return has_tag ? plane_shadow(shadows, frame, plane)->tags[lane] : (Tag){0};
}

// Returns the step's lanes that have a tag on any input.
INLINE Lanes tagged_inputs(const Shadows *shadows, const Step *step) {
    Lanes lanes = 0;
    EACH_PLANE(inputs(step->in), plane) lanes |= tagged_lanes(shadows, step->frame, *plane);
    return lanes & step->lanes;
}
