#include "gpu/checks/naming.h"
#include "gpu/checks/shapes.h"
#include <inttypes.h>
#include <stdlib.h>

static const char *own_name(const Region *region) {
    return region->allocation && region->allocation->name[0] ? region->allocation->name : region->name;
}

Phrase region_name(const Run *run, const Region *region) {
    if (region->space == SPACE_LOCAL) return phrase("a local variable");
    if (region->space == SPACE_PARAM) return phrase("the kernel's arguments");
    if (!region->allocation) return phrase("`%s`", region->name);
    OWNED char *description = heap_describe(run->code->heap, region->allocation);
    return phrase("%s", description);
}

size_t element_bytes(const Region *region, unsigned bytes) {
    return region->allocation && region->allocation->element_size ? region->allocation->element_size : bytes;
}

static Phrase subscripts(ArrayShape shape, int64_t index) {
    Phrase inner = {""};
    for (size_t axis = shape.rank - 1; axis; index /= shape.sizes[axis--])
        inner = phrase("[%zu]%s", index % shape.sizes[axis], inner.text);
    return phrase("[%" PRId64 "]%s", index, inner.text);
}

Phrase element_name(const Run *run, const Region *region, int64_t offset, unsigned bytes) {
    if (region->space == SPACE_LOCAL) return phrase("an element of a local array");
    int64_t each = element_bytes(region, bytes), index = (offset < 0 ? offset + 1 : offset) / each - (offset < 0);
    if (!index && region->size == (size_t)each) return region_name(run, region);
    bool is_declared = !region->allocation || region->allocation->kind == MEMORY_SYMBOL;
    ArrayShape shape = is_declared && index >= 0 ? guess_shape(run, region->size / each) : (ArrayShape){.rank = 1};
    if (own_name(region) && shape.rank) return phrase("`%.63s%s`", own_name(region), subscripts(shape, index).text);
    return phrase("%s %" PRId64 " of %s", each == 1 ? "byte" : "element", index, region_name(run, region).text);
}

const char *access_verb(AccessKind kind) {
    return kind == ACCESS_LOAD ? "read" : kind == ACCESS_STORE ? "wrote" : "updated";
}
