#include "course/student/editor.h"
#include "base/files.h"
#include "base/json.h"
#include "base/process.h"
#include "course/student/markdown.h"
#include <string.h>

static void add_words(json_t *flags, const char *text, const char *separators) {
    OWNED char *copy = format("%s", text);
    for (char *rest = copy, *word; (word = strsep(&rest, separators));)
        if (*word) json_array_append_new(flags, json_string(word));
}

static json_t *common_flags(void) {
    json_t *flags = json_pack("[s, s, s]", "clang", "-DOMPI_SKIP_MPICXX", "-Ilessons/include");
    OWNED char *headers = home_path("cuda");
    OWNED char *list_path = home_path("cuda/compile_flags.txt");
    OWNED char *list = markdown_read(list_path);
    json_array_append_new(flags, json_sprintf("-I%s", headers)); // The list names them where they were built.
    add_words(flags, list, "\n");
    Command command = {0};
    STRINGS_ADD(&command.argv, "mpicc", "--showme:compile");
    Outcome mpi = process_run(&command);
    if (outcome_succeeded(&mpi)) add_words(flags, text_string(&mpi.out), " \n");
    outcome_free(&mpi);
    command_free(&command);
    return flags;
}

static void add_lesson(json_t *database, const char *root, const char *lesson, json_t *flags) {
    OWNED char *folder = format("%s/starter/%s", root, lesson);
    Strings files = folder_list(folder);
    for (size_t i = 0; i < files.count; i++) {
        const char *name = files.items[i];
        if (!ends_with(name, ".cu")) continue;
        json_t *file = json_sprintf("starter/%s/%s", lesson, name), *arguments = json_copy(flags);
        json_array_append_new(arguments, json_sprintf("-Ilessons/%s/%.*s", lesson, (int)strlen(name) - 3, name));
        json_array_append_new(arguments, json_sprintf("-Ilessons/%s", lesson));
        json_array_append(arguments, file);
        json_array_append_new(database,
                              json_pack("{s:s, s:o, s:o}", "directory", root, "file", file, "arguments", arguments));
    }
    strings_free(&files);
}

bool editor_prepare(const char *root) {
    OWNED char *absolute = path_absolute(root);
    OWNED char *starters = format("%s/starter", root);
    OWNED char *path = format("%s/build/compile_commands.json", root);
    json_t *database = json_array(), *flags = common_flags();
    Strings lessons = folder_list(starters);
    for (size_t i = 0; i < lessons.count; i++) add_lesson(database, absolute, lessons.items[i], flags);
    json_t *present = json_load_file(path, 0, NULL);
    bool done = json_equal(present, database) || json_write(path, database);
    strings_free(&lessons);
    json_decref(present);
    json_decref(flags);
    json_decref(database);
    return done;
}
