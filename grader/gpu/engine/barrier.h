// Barriers across a block. As on current cards, threads that have ended count as having arrived.
#pragma once
#include "gpu/engine/machine.h"

void barrier_arrive(const Step *step, Path *path);
// Lets the threads go on that need wait no longer, and returns whether there were any.
bool barriers_release(Run *run, Block *block);

#define EACH_WAITING(run, block, number, warp, path)                                     \
    for (Warp *warp = (block)->warps; warp < (block)->warps + (run)->warp_count; warp++) \
        for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)    \
            if (path->state == PATH_AT_BARRIER && barrier_number(path) == (number))

INLINE unsigned barrier_number(const Path *path) {
    return path->frame->planes[path->next->in[0]][first_lane(path->lanes)] % NAMED_BARRIERS;
}
