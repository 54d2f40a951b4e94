// How the rest of the judge builds and runs an MPI exercise. Nothing here needs MPI to be installed until it is called.
#pragma once
#include "course/harness/cluster.h"
#include "course/judge/cluster.h"
#include "course/judge/trial_state.h"

enum { CLUSTER_SOURCES = 5 };

struct Cluster {
    int node_count, cards_on_node[MAX_NODES];
    Board board; // as the latest run left it
};

// cluster.c: reads the case's layout into trial->cluster, or skips the case if the real machine does not have it.
void cluster_load(Trial *trial);
// Completes a call from a real GPU's log, which knows only the rank's own device numbers.
void cluster_place_call(Trial *trial, Call *call);
void cluster_note_map(Trial *trial);

// cluster_run.c
// Adds Open MPI's flags, and the CLUSTER_SOURCES files that each rank links. Returns false if there is no Open MPI.
bool cluster_add_to_build(BuildRequest *request, Strings *source_paths);
// Gives the virtual GPU its nodes.
void cluster_set_up_cards(Trial *trial);
// Runs `command` once for each rank, under mpirun.
Outcome cluster_run(Trial *trial, Command *command);

// cluster_ending.c: fails the case if the ranks did not end together. Returns whether they did.
bool cluster_check_ending(Trial *trial);
