#include "gpu/compiler/ir_fusion.h"
#include <string.h>

#define PRODUCT " = fmul contract "

typedef struct {
    Text *out;
    json_t *used_elsewhere; // the names of the values that something other than a sum reads
    json_t *products;       // since the last branch: for each name, what follows it on its line
    int copies;
} Fuser;

static bool is_sum(const char *line) { return strstr(line, " = fadd ") || strstr(line, " = fsub "); }
static const char *first_operand(const char *line) { return strchr(line + strlen("  %"), '%'); }
static char *name_at(const char *at) { return strndup(at, strcspn(at, " ,)]")); }

static void note_operands(Fuser *fuser, const char *line) {
    if (!starts_with(line, "  ") || !line[2] || is_sum(line) || strstr(line, " = fneg ")) return;
    for (const char *at = first_operand(line); at; at = strchr(at + 1, '%')) {
        OWNED char *name = name_at(at);
        json_object_set_new_nocheck(fuser->used_elsewhere, name, json_true());
    }
}

static void write_product(Fuser *fuser, const char *line) {
    OWNED char *name = name_at(line + strlen("  "));
    const char *rest = strstr(line, PRODUCT);
    if (json_object_get(fuser->used_elsewhere, name)) {
        text_add(fuser->out, "  %s = fmul %s\n", name, rest + strlen(PRODUCT));
        return;
    }
    json_object_set_new_nocheck(fuser->products, name, json_string_nocheck(rest));
    text_add(fuser->out, "%s\n", line);
}

// llc fuses only within a block, and each bounds check starts a new one. So a sum gets its own copy of its products.
static void write_sum(Fuser *fuser, const char *line) {
    Text sum = {0};
    const char *written = line;
    for (const char *at = first_operand(line); at; at = strchr(at + 1, '%')) {
        OWNED char *name = name_at(at);
        const char *product = json_string_value(json_object_get(fuser->products, name));
        if (!product) continue;
        text_add(fuser->out, "  %%fused%d%s\n", ++fuser->copies, product);
        text_add(&sum, "%.*s%%fused%d", (int)(at - written), written, fuser->copies);
        written = at + strlen(name);
    }
    text_add(fuser->out, "%s%s\n", text_string(&sum), written);
    text_free(&sum);
}

static void write_function(const Strings *lines, Text *out) {
    Fuser fuser = {.out = out, .used_elsewhere = json_object(), .products = json_object()};
    for (size_t i = 0; i < lines->count; i++) note_operands(&fuser, lines->items[i]);
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        if (starts_with(line, "  br ") && !strstr(line, "!nosanitize")) json_object_clear(fuser.products);
        if (starts_with(line, "  %") && strstr(line, PRODUCT)) write_product(&fuser, line);
        else if (starts_with(line, "  %") && is_sum(line)) write_sum(&fuser, line);
        else text_add(out, "%s\n", line);
    }
    json_decref(fuser.used_elsewhere);
    json_decref(fuser.products);
}

bool ir_choose_fusions(Job *job, char *ir, Text *rewritten) {
    (void)job;
    Strings lines = {0};
    for (char *line; (line = strsep(&ir, "\n"));) {
        STRINGS_ADD(&lines, line);
        if (ir && strcmp(line, "}") != 0) continue;
        write_function(&lines, rewritten);
        strings_free(&lines);
    }
    return true;
}
