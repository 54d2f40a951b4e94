#include "gpu/engine/region.h"
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALLEST_MAPPING = 128 << 10 };

void *pages_allocate(size_t bytes) {
    if (bytes < SMALLEST_MAPPING) return calloc(bytes ? bytes : 1, 1);
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void pages_free(void *pages, size_t bytes) {
    if (bytes < SMALLEST_MAPPING) free(pages);
    else if (pages) munmap(pages, bytes);
}

bool region_create(Region *region, Space space, size_t size, uint8_t *storage) {
    *region = (Region){.size = size, .space = space, .owns_bytes = !storage, .history.cell_bits = 2};
    region->bytes = storage ? storage : pages_allocate(size);
    region->marks = pages_allocate(size);
    return region->bytes && region->marks;
}

void region_set_written(Region *region) {
    uint8_t *fresh = pages_allocate(region->size);
    if (!fresh) return;
    pages_free(region->marks, region->size);
    region->marks = fresh;
    region->unmarked_prefix = region->newly_marked = 0;
    region->written = region->all_clean = true;
}

bool region_is_clean(const Region *region, size_t offset, size_t count) {
    const uint8_t *marks = region->marks + offset;
    return region->all_clean || !count ||
           (marks[0] == region_clean(region) && memcmp(marks, marks + 1, count - 1) == 0);
}

void region_update_marks(Region *region) {
    if (region->unmarked_prefix) memset(region->marks, region_clean(region), region->unmarked_prefix);
    region->unmarked_prefix = 0;
    if (region->all_clean || region->newly_marked < region->size) return;
    region->newly_marked = 0;
    if (region_is_clean(region, 0, region->size)) region_set_written(region);
}

void region_forget_history(Region *region) {
    History *history = &region->history;
    for (int i = 0; i < HISTORY_TABLES; i++)
        pages_free(history->tables[i], history_cells(region, history->cell_bits) * sizeof(Stamp));
    free(history->pending);
    *history = (History){.cell_bits = 2};
}

void region_free(Region *region) {
    region_forget_history(region);
    if (region->owns_bytes) pages_free(region->bytes, region->size);
    pages_free(region->marks, region->size);
    pages_free(region->touched, region_pages(region));
    region->bytes = region->marks = region->touched = NULL;
    region->size = region->unmarked_prefix = 0;
}
