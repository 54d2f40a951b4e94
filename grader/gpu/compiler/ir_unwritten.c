#include "gpu/compiler/ir_unwritten.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns what follows "NAME = " in the last entry that starts so, or NULL.
static const char *look_up(const Strings *entries, const char *name) {
    OWNED char *start = format("%s = ", name);
    for (size_t i = entries->count; i-- > 0;)
        if (starts_with(entries->items[i], start)) return entries->items[i] + strlen(start);
    return NULL;
}

static void note_declaration(Unwritten *unwritten, const char *line) {
    char name[32];
    int at = 0;
    if (starts_with(line, "define ")) strings_free(&unwritten->locals);
    if (line[0] == '%') strings_add(&unwritten->structs, "%s", line);
    if (!starts_with(line, "  %")) return;
    const char *end = strstr(line, ", align ");
    if (end && sscanf(line, " %31s = alloca %n", name, &at) == 1 && at)
        strings_add(&unwritten->locals, "%s = %.*s", name, (int)(end - line - at), line + at);
}

static bool is_scalar(const char *type) {
    return !strchr("[<%{", type[0]) ? strcmp(type, "i128") != 0 : ends_with(type, "*");
}

// A pointer to `type` as this module spells it: LLVM 14 has typed pointers.
static char *pointer_to(const char *type, bool typed) { return typed ? format("%s*", type) : format("ptr"); }

static void store_unwritten(Unwritten *unwritten, const char *type, const char *address, bool typed, Text *out) {
    size_t index = 0;
    if (!strings_contain(&unwritten->scalar_types, type)) STRINGS_ADD(&unwritten->scalar_types, type);
    while (strcmp(unwritten->scalar_types.items[index], type) != 0) index++;
    OWNED char *pointer = pointer_to(type, typed);
    int name = unwritten->next_name++;
    text_add(out, "  %%unwritten%d = call %s @__warpbook_undefined_%zu()\n", name, type, index);
    text_add(out, "  store %s %%unwritten%d, %s %s\n", type, name, pointer, address);
}

// Narrow fields keep the pattern: they travel several to a register, and one unset would taint its neighbours.
// Returns whether every field was stored.
static bool store_unwritten_fields(Unwritten *unwritten, const char *type, const char *local, bool typed, Text *out) {
    const char *definition = look_up(&unwritten->structs, type);
    if (!definition || !starts_with(definition, "type { ") || strpbrk(definition + strlen("type { "), "({<\""))
        return false;
    OWNED char *fields = format("%s", definition + strlen("type { "));
    OWNED char *pointer = pointer_to(type, typed);
    fields[strlen(fields) - strlen(" }")] = '\0';
    int index = 0, stored = 0;
    for (char *rest = fields, *field; (field = strsep(&rest, ",")); index++) {
        field += strspn(field, " ");
        if (!is_scalar(field) || strcmp(field, "i8") == 0 || strcmp(field, "i16") == 0) continue;
        OWNED char *address = format("%%unwritten%d", unwritten->next_name++);
        text_add(out, "  %s = getelementptr %s, %s %s, i32 0, i32 %d\n", address, type, pointer, local, index);
        store_unwritten(unwritten, field, address, typed, out);
        stored++;
    }
    return stored == index;
}

char *first_local(const Unwritten *unwritten, const char *line) {
    for (const char *at = line; (at = strstr(at, " %")); at++) {
        char *name = strndup(at + 1, strcspn(at + 1, ", )"));
        if (look_up(&unwritten->locals, name)) return name;
        free(name);
    }
    return NULL;
}

bool unwritten_replace(Unwritten *unwritten, const char *line, Text *out) {
    note_declaration(unwritten, line);
    bool typed = strchr(line, '*'), is_store = starts_with(line, "  store ");
    if (strstr(line, " = bitcast ")) { // With typed pointers, a fill's address comes from one just before it.
        free(unwritten->last_cast);
        unwritten->last_cast = first_local(unwritten, line);
    }
    if (!strstr(line, ", !annotation !") || (!is_store && !starts_with(line, "  call void @llvm.mem"))) return false;
    OWNED char *named = first_local(unwritten, line);
    const char *local = named || is_store || !typed ? named : unwritten->last_cast;
    const char *type = local ? look_up(&unwritten->locals, local) : NULL;
    if (!type || is_store != is_scalar(type)) return false;
    OWNED char *pointer = pointer_to(type, typed);
    if (is_store) {
        store_unwritten(unwritten, type, local, typed, out);
    } else if (type[0] == '[') { // Showing an array's address to asm keeps it in memory, where each byte is tracked.
        text_add(out, "  call void asm sideeffect \"\", \"l\"(%s %s)\n", pointer, local);
    } else {
        Text stores = {0};
        if (!store_unwritten_fields(unwritten, type, local, typed, &stores)) text_add(out, "%s\n", line);
        text_add(out, "%s", text_string(&stores));
        text_free(&stores);
    }
    return true;
}

// They are pure, so the calls vanish wherever a variable is plainly set first.
void unwritten_finish(Unwritten *unwritten, Text *out) {
    for (size_t i = 0; i < unwritten->scalar_types.count; i++)
        text_add(out, "declare %s @__warpbook_undefined_%zu() nounwind readnone willreturn\n",
                 unwritten->scalar_types.items[i], i);
    strings_free(&unwritten->structs);
    strings_free(&unwritten->locals);
    strings_free(&unwritten->scalar_types);
    free(unwritten->last_cast);
}
