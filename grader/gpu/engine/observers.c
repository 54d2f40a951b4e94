#include "gpu/engine/observers.h"
#include "base/memory.h"
#include <stdlib.h>

static bool tell_region_begins(void *context, const Region *region) {
    const Observers *observers = context;
    bool has_room = true;
    for (size_t i = 0; i < observers->count; i++)
        if (observers->kinds[i]->region_begins)
            has_room &= observers->kinds[i]->region_begins(observers->states[i], region);
    return has_room;
}

static void tell_region_ends(void *context, const Region *region) {
    const Observers *observers = context;
    for (size_t i = 0; i < observers->count; i++)
        if (observers->kinds[i]->region_ends) observers->kinds[i]->region_ends(observers->states[i], region);
}

static void tell_filled(void *context, Span to, const Span *from) {
    const Observers *observers = context;
    for (size_t i = 0; i < observers->count; i++)
        if (observers->kinds[i]->filled) observers->kinds[i]->filled(observers->states[i], to, from);
}

Observers *observers_create(Heap *heap) {
    Observers *observers = allocate(1, sizeof *observers);
    heap_regions(heap)->listener = (RegionListener){observers, tell_region_begins, tell_region_ends, tell_filled};
    return observers;
}

void observers_destroy(Observers *observers) {
    for (size_t i = 0; observers && i < observers->count; i++) {
        if (observers->kinds[i]->destroy) observers->kinds[i]->destroy(observers->states[i]);
        free(observers->states[i]);
    }
    free(observers);
}

void *observers_add(Observers *observers, const Observer *observer) {
    if (observers->count == MAX_OBSERVERS) die("the virtual GPU has room for only %d observers", MAX_OBSERVERS);
    observers->kinds[observers->count] = observer;
    return observers->states[observers->count++] = allocate(observer->state_bytes ?: 1, 1);
}

void *observers_find(const Observers *observers, const Observer *observer) {
    for (size_t i = 0; i < observers->count; i++)
        if (observers->kinds[i] == observer) return observers->states[i];
    return NULL;
}

ObserverSet observer_bit(const Observers *observers, const void *self) {
    for (size_t i = 0; i < observers->count; i++)
        if (observers->states[i] == self) return 1u << i;
    return 0;
}

void listeners_add(Listeners *listeners, const Observer *observer, void *self, ObserverSet bit) {
    AnyFunction *functions[EVENT_COUNT];
    memcpy(functions, (const char *)observer + offsetof(Observer, launch_begins), sizeof functions);
    for (size_t event = 0; event < EVENT_COUNT; event++) {
        if (!functions[event]) continue;
        Listener *end = listeners->of[event];
        while (end->function) end++;
        end[0] = (Listener){functions[event], self, bit};
        end[1].function = NULL;
    }
}

void listeners_enroll(Listeners *listeners, const Observers *observers, const Launch *launch, ObserverSet left_out) {
    for (size_t event = 0; event < EVENT_COUNT; event++) listeners->of[event]->function = NULL;
    for (size_t i = 0; i < observers->count; i++) {
        const Observer *observer = observers->kinds[i];
        if (left_out >> i & 1) continue;
        if (!observer->wants || observer->wants(observers->states[i], launch))
            listeners_add(listeners, observer, observers->states[i], 1u << i);
    }
}
