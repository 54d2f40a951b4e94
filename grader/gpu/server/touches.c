#include "gpu/server/touches.h"
#include "gpu/server/allocations.h"
#include "gpu/server/hazards.h"
#include "gpu/server/numbers.h"

static void note_touch(Process *process, const Touch *touch, Site site) {
    Allocation *memory = memory_at(process, touch->address);
    if (!memory || memory->freed || !host_can_reach(memory)) return;
    uint64_t offset = touch->address - memory->address, bytes = smaller(touch->bytes, memory->size - offset);
    Use use = {.memory = memory, .kind = touch->writes ? ACCESS_STORE : ACCESS_LOAD};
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
