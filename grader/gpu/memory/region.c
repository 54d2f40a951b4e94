#include "gpu/memory/region.h"
#include "base/memory.h"
#include <string.h>

bool region_begin(Regions *regions, Region *region) {
    const RegionListener *listener = &regions->listener;
    region->owns_bytes = !region->bytes;
    if (region->owns_bytes && !(region->bytes = pages_allocate(region->size))) {
        region->size = 0;
        return false;
    }
    region->id = regions->spare_count ? regions->spare_ids[--regions->spare_count] : regions->id_count++;
    if (region->allocation) region->touched = pages_allocate(region->untouched_pages = region_pages(region));
    bool has_room = !listener->begins || listener->begins(listener->context, region);
    if (has_room && (region->touched || !region->allocation)) return true;
    region_end(regions, region);
    return false;
}

static void spare_id(Regions *regions, size_t id) {
    if (regions->spare_count == regions->spare_capacity) {
        regions->spare_capacity = 2 * regions->id_count;
        regions->spare_ids = reallocate(regions->spare_ids, regions->spare_capacity, sizeof id);
    }
    regions->spare_ids[regions->spare_count++] = id;
}

void region_end(Regions *regions, Region *region) {
    if (!region->bytes) return;
    if (regions->listener.ends) regions->listener.ends(regions->listener.context, region);
    spare_id(regions, region->id);
    if (region->owns_bytes) pages_free(region->bytes, region->size);
    pages_free(region->touched, region_pages(region));
    region->bytes = region->touched = NULL;
    region->size = 0;
}

void region_copy(const Regions *regions, Span to, Span from) {
    if (!to.count) return;
    memmove(to.region->bytes + to.offset, from.region->bytes + from.offset, to.count);
    if (regions->listener.filled) regions->listener.filled(regions->listener.context, to, &from);
}

void region_note_filled(const Regions *regions, Span span) {
    if (regions->listener.filled) regions->listener.filled(regions->listener.context, span, NULL);
}
