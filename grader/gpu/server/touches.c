#include "gpu/server/touches.h"
#include "gpu/server/allocations.h"
#include "gpu/server/hazards.h"
#include "gpu/server/numbers.h"
#include <string.h>

// A plain store would change it too, but that is in the log and is judged by itself. The bytes of registered memory are
// in the process, so they get the benefit of the doubt.
static bool has_changed_since(const Touch *load, const Allocation *memory) {
    uint64_t offset = load->first_address - memory->address,
             bytes = smaller(load->first_bytes, sizeof load->first_value);
    if (!bytes || offset >= memory->size || bytes > memory->size - offset) return false;
    return is_registered(memory) || memcmp(memory->storage + offset, &load->first_value, bytes) != 0;
}

static void note_touch(Process *process, const Touch *touch, Site site) {
    Allocation *memory = memory_at(process, touch->address);
    if (!memory || memory->freed || !host_can_reach(memory)) return;
    uint64_t offset = touch->address - memory->address, bytes = smaller(touch->bytes, memory->size - offset);
    Use use = {.memory = memory,
               .kind = touch->writes ? ACCESS_STORE : ACCESS_LOAD,
               .seeds_atomic = has_changed_since(touch, memory)};
    if (bytes) hazards_note_host(process->hazards, use, site, offset, bytes);
}

bool touches_read(Process *process, uint64_t polled) {
    Mailbox *mailbox = process->link.mailbox;
    uint32_t count = smaller(*(volatile uint32_t *)&mailbox->touch_count, MAX_TOUCHES);
    if (!count) return false;
    mailbox->touch_count = 0;
    Site sites[MAX_TOUCH_SITES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Touch touch = *(volatile Touch *)&mailbox->touches[i];
        if (touch.site >= MAX_TOUCH_SITES || (touch.address == polled && !touch.writes)) continue;
        if (!sites[touch.site]) {
            Stack stack = *(volatile Stack *)&mailbox->touch_sites[touch.site];
            sites[touch.site] = sites_add(process->server->sites, &stack);
        }
        note_touch(process, &touch, sites[touch.site]);
    }
    return true;
}
