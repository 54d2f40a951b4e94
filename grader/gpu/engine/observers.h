// The observers of one virtual GPU. They last as long as its heap, so they can remember from launch to launch.
#pragma once
#include "gpu/engine/events.h"

enum { MAX_OBSERVERS = 32 };
typedef uint32_t ObserverSet; // a bit for each, by its place in the list

typedef struct {
    const Observer *kinds[MAX_OBSERVERS];
    void *states[MAX_OBSERVERS];
    size_t count;
} Observers;

// Create them before the heap's first allocation, and destroy them after the heap. Add an observer that follows regions
// at once; any other may be added between launches.
Observers *observers_create(Heap *heap);
void observers_destroy(Observers *observers);
// Both return the observer's `self`.
void *observers_add(Observers *observers, const Observer *observer);
void *observers_find(const Observers *observers, const Observer *observer);
// Returns the set that holds just the observer with this state.
ObserverSet observer_bit(const Observers *observers, const void *self);

// The rest is for the engine: who listens to each event of one launch.
typedef void AnyFunction(void);
typedef struct {
    AnyFunction *function; // NULL after the last
    void *self;
    ObserverSet bit;
} Listener;

#define EVENT_NUMBER(event) ((offsetof(Observer, event) - offsetof(Observer, launch_begins)) / sizeof(AnyFunction *))
enum { EVENT_COUNT = (sizeof(Observer) - offsetof(Observer, launch_begins)) / sizeof(AnyFunction *) };

typedef struct {
    Listener of[EVENT_COUNT][MAX_OBSERVERS + 2]; // with room for launch_advance_observed's, and for the end
} Listeners;

void listeners_add(Listeners *listeners, const Observer *observer, void *self, ObserverSet bit);
void listeners_enroll(Listeners *listeners, const Observers *observers, const Launch *launch, ObserverSet left_out);

#define HAS_LISTENER(run, event) ((run)->listeners.of[EVENT_NUMBER(event)]->function != NULL)
#define EACH_LISTENER_(run, event) \
    for (const Listener *listener_ = (run)->listeners.of[EVENT_NUMBER(event)]; listener_->function; listener_++)
#define CALL_LISTENER_(event, ...) ((typeof(((Observer *)0)->event))listener_->function)(listener_->self, __VA_ARGS__)
// Calls the `event` function of each observer that has one.
#define TELL(run, event, ...) EACH_LISTENER_(run, event) CALL_LISTENER_(event, __VA_ARGS__)
#define TELL_SOME(run, chosen, event, ...) \
    EACH_LISTENER_(run, event) listener_->bit &(chosen) ? CALL_LISTENER_(event, __VA_ARGS__) : (void)0
