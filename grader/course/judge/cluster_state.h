// The state behind cluster.h: a virtual cluster's layout, and which cards its ranks really used.
#pragma once
#include "course/harness/cluster.h"
#include "course/judge/cluster.h"
#include "course/judge/trial_state.h"

struct Cluster {
    int node_count, cards_on_node[MAX_NODES];
    Board board; // as the latest run left it
};

// Reads the case's layout into trial->cluster, or skips the case if the real machine does not have it.
void cluster_load(Trial *trial);
// Completes a call from a real GPU's log, which knows only the rank's own device numbers.
void cluster_place_call(Trial *trial, Call *call);
void cluster_note_map(Trial *trial);
