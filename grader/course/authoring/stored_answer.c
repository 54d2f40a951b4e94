#include "course/authoring/stored_answer.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/memory.h"
#include "course/authoring/patches.h"
#include <errno.h>
#include <string.h>

// A patch that was made in another folder names its file in some other way, and is taken to be of the solution.
static char *base_path(const Exercise *exercise, const char *patch) {
    OWNED char *lines = format("\n%s", patch);
    const char *name = strstr(lines, "\n--- ");
    name = name ? name + strlen("\n--- ") : "";
    if (!starts_with(name, "solutions/") && !starts_with(name, "lessons/"))
        return exercise_solution_path(exercise, NULL);
    OWNED char *relative = format("%.*s", (int)strcspn(name, "\t\n"), name);
    return path_under(exercise->root, relative);
}

static char *keep(const Exercise *exercise, const char *source, const char *cache) {
    Hash hash = {0};
    char key[HASH_TEXT_SIZE];
    hash_string(&hash, source);
    hash_text(&hash, key);
    char *path = format("%s/patched/%s/%s.cu", cache, key, exercise->name);
    if (!file_exists(path) && !file_write(path, source, strlen(source)))
        die("cannot write %s: %s", path, strerror(errno));
    return path;
}

static char *apply(const Exercise *exercise, const char *patch, Text *problem) {
    OWNED char *path = base_path(exercise, patch);
    Text base = {0}, complaint = {0};
    char *source = NULL;
    if (!plain_text_read(path, &base))
        text_add(problem, "it is a patch of %s, which cannot be read: %s", path, strerror(errno));
    else if (!(source = patch_apply(base.data, patch, &complaint)))
        text_add(
            problem,
            "it does not apply to %s\n    %s\n    Make its lines match that file's, or make it again with `diff -U2`.",
            path, text_string(&complaint));
    text_free(&base);
    text_free(&complaint);
    return source;
}

char *stored_answer_source(const Exercise *exercise, const char *path, const char *cache, Text *problem) {
    if (!ends_with(path, ".patch")) return format("%s", path);
    Text patch = {0};
    OWNED char *source = NULL;
    if (plain_text_read(path, &patch)) source = apply(exercise, patch.data, problem);
    else text_add(problem, "it cannot be read: %s", strerror(errno));
    text_free(&patch);
    return source ? keep(exercise, source, cache) : NULL;
}
