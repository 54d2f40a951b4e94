// Sums of memory traffic.
#include "gpu/report/counts.h"

static void traffic_add(Traffic *total, const Traffic *more) {
    total->requests += more->requests;
    total->cost += more->cost;
    total->ideal += more->ideal;
}

void counts_add(Counts *total, const Counts *more) {
    traffic_add(&total->global_loads, &more->global_loads);
    traffic_add(&total->global_stores, &more->global_stores);
    traffic_add(&total->shared_loads, &more->shared_loads);
    traffic_add(&total->shared_stores, &more->shared_stores);
    total->global_atomics += more->global_atomics;
    total->shared_atomics += more->shared_atomics;
    total->barriers += more->barriers;
    total->shuffles += more->shuffles;
    total->steps += more->steps;
}
