// The queue of a process's work: what each piece must wait for, running it, and the simulated time that it takes.
#pragma once
#include "gpu/server/process.h"
#include "gpu/server/work.h"

typedef struct Queue {
    Work *first, *last;
    size_t count, callback_count;
    uint32_t last_number, last_slept_on; // of its work; the host has slept since queueing the second
    int fruitless_polls;
    Clock host, all_work; // what the host has waited for, and could
    Nanoseconds now;      // on the host
    Stream **tracks;      // the last stream to have each track of the clocks
    size_t track_count;
} Queue;

// All its work must have run.
void queue_destroy(Queue *queue);
// Gives a new stream its track. Returns false if there is none left.
bool queue_add_stream(Process *process, Stream *stream);
// Queues a copy of `wanted`, whose stream and site are set. Returns its number, and adds what it waits for to `after`.
uint32_t queue_add(Process *process, const Work *wanted, Clock *after);
// Gives work that is done already a place in its stream, as writing all of its `to` side. It takes no time and never
// makes a query fail, but only what waits for that stream may rely on it.
void queue_add_promise(Process *process, const Work *wanted);
// Runs the work, though the host does not get to know that it has finished.
void queue_run_all(Process *process);
// Runs the work in `until`, and lets the host know that it has finished.
void queue_wait(Process *process, const Clock *until);
// Whether a host that asks is to be told that the work is ready. It is once the host has slept, or has asked several
// times. So a loop that polls ends, and a single look fails.
bool queue_poll(Queue *queue, const Clock *work);
// The host has been busy for this long, or asleep.
void queue_pass_time(Queue *queue, Nanoseconds time, bool asleep);
