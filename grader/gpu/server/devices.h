// The cards that a process can see, and the life of its context on each.
#pragma once
#include "gpu/server/context.h"
#include "gpu/server/process.h"

typedef struct Devices {
    int count;
    cudaError_t no_device_error; // what calls give when that is 0
    Context contexts[MAX_CARDS]; // by the process's own device numbers
} Devices;

// Finds the cards of the process's node. `visible` is its CUDA_VISIBLE_DEVICES, or NULL.
void devices_find(Process *process, const char *visible);
// Does nothing if it is open already. Returns the card's fault, if any.
cudaError_t context_open(Process *process, Context *context);
// Frees all that the context holds. Its queued work must have run.
void context_close(Process *process, Context *context, Site site);
