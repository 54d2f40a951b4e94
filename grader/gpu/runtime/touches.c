#include "gpu/runtime/touches.h"
#include "gpu/runtime/connection.h"
#include "gpu/runtime/conversation.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/stack.h"

enum {
    POLLING_READS = 4096, // of one address in a row: the host is waiting for a kernel to write it
    SLEEPY_POLLING_READS = 2,
};

// The places in the program that have an entry in the mailbox's log.
static struct {
    const void *caller;
    uint32_t last_touch;
} sites[MAX_TOUCH_SITES];
static uint32_t site_count;

static uint16_t site_of(const void *caller) {
    if (warpbook_mailbox->touch_count == 0 && site_count) {
        for (int i = 0; i < MAX_TOUCH_SITES; i++) sites[i].caller = NULL;
        site_count = 0;
    }
    uint16_t site = AT(caller) % MAX_TOUCH_SITES;
    while (sites[site].caller && sites[site].caller != caller) site = (site + 1) % MAX_TOUCH_SITES;
    if (!sites[site].caller) {
        sites[site].caller = caller;
        sites[site].last_touch = MAX_TOUCHES;
        site_count++;
        warpbook_capture_stack(&warpbook_mailbox->touch_sites[site]);
    }
    return site;
}

// A loop over an array becomes one entry.
static bool extend(Touch *last, const Touch *touch) {
    uint64_t end = last->address + last->bytes, touch_end = touch->address + touch->bytes;
    if (last->writes != touch->writes || touch->address > end || touch_end < last->address) return false;
    uint64_t start = touch->address < last->address ? touch->address : last->address;
    if (touch_end > end) end = touch_end;
    if (end - start > UINT32_MAX) return false;
    last->address = start;
    last->bytes = (uint32_t)(end - start);
    return true;
}

// The program is about to load these bytes itself, so a fault here is the one that it would have had.
static void sample(Touch *load) {
    load->first_address = load->address;
    load->first_bytes = load->bytes;
    for (uint32_t i = 0; i < load->bytes; i++)
        ((uint8_t *)&load->first_value)[i] = ((const volatile uint8_t *)POINTER(load->address))[i];
}

void warpbook_log_touch(uint64_t address, uint64_t bytes, bool writes, const void *caller) {
    static uint64_t last_read, repeats;
    Mailbox *mailbox = warpbook_mailbox;
    Touch touch = {.address = address,
                   .bytes = bytes > UINT32_MAX ? UINT32_MAX : (uint32_t)bytes,
                   .site = site_of(caller),
                   .writes = writes};
    uint32_t *last = &sites[touch.site].last_touch;
    if (*last >= mailbox->touch_count || !extend(&mailbox->touches[*last], &touch)) {
        if (!writes && bytes <= sizeof touch.first_value) sample(&touch);
        *last = mailbox->touch_count++;
        mailbox->touches[*last] = touch;
    }
    repeats = !writes && address == last_read ? repeats + 1 : 0;
    last_read = address;
    if (repeats % POLLING_READS == POLLING_READS - 1 || (repeats >= SLEEPY_POLLING_READS && warpbook_has_slept()))
        warpbook_tell(&(Request){.code = REQUEST_TOUCHES, .address = address});
    else if (mailbox->touch_count == MAX_TOUCHES || site_count == MAX_TOUCH_SITES / 2)
        warpbook_tell(&(Request){.code = REQUEST_TOUCHES});
}
