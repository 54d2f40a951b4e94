// Builds against Open MPI, and starts the ranks: on this machine alone, with no ssh, no network and no privilege.
// Nothing here needs MPI to be installed until it is called.
#pragma once
#include "course/judge/cluster_state.h"

enum { CLUSTER_SOURCES = 5 };

// Adds Open MPI's flags, and the CLUSTER_SOURCES files that each rank links. Returns false if there is no Open MPI.
bool cluster_add_to_build(BuildRequest *request, Strings *source_paths);
// Gives the virtual GPU its nodes.
void cluster_set_up_cards(Trial *trial);
// Runs `command` once for each rank, under mpirun.
Outcome cluster_run(Trial *trial, Command *command);
