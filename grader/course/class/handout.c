// warpbook handout: the students' copy of the workbook, with the instructor's own exercises and none of the answers.
#include "base/files.h"
#include "base/memory.h"
#include "course/class/commands.h"
#include "course/options.h"
#include "course/student/layout.h"
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: warpbook handout DIR [--course FILE]\n"
                            "Makes or updates the students' copy of the workbook. It has the course's own exercises,\n"
                            "and no solutions, wrong answers or private cases.\n";

void list_files(const char *root, const char *folder, Strings *files) {
    OWNED char *path = format("%s/%s", root, folder);
    if (file_exists(path)) STRINGS_ADD(files, folder);
    Strings names = folder_list(path);
    OWNED char *original = format("%s/" ORIGINAL_NAME, path);
    if (file_exists(original)) STRINGS_ADD(&names, ORIGINAL_NAME);
    for (size_t i = 0; i < names.count; i++) {
        OWNED char *inside = format("%s/%s", folder, names.items[i]);
        list_files(root, inside, files);
    }
    strings_free(&names);
}

// Only these are taken, so that a stray solution, note or editor's backup stays private.
static bool is_for_students(const char *path) {
    static const char *const endings[] = {"/exercise.json", "/driver.cu", "/lesson.md", "/hints.md", "/explanation.md",
                                          ORIGINAL_NAME,    ".h",         ".c",         ".svg",      ".png"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (ends_with(path, endings[i])) return true;
    return ends_with(path, ".cu") && (starts_with(path, "starter/") || strstr(path, "/examples/"));
}

static void add_private_exercises(const Course *course, const char *stage) {
    Strings files = {0};
    list_files(course->private_root, "lessons", &files);
    list_files(course->private_root, "starter", &files);
    for (size_t i = 0; i < files.count; i++) {
        OWNED char *from = format("%s/%s", course->private_root, files.items[i]);
        OWNED char *to = format("%s/%s", stage, files.items[i]);
        if (!is_for_students(files.items[i])) {
            if (!ends_with(from, "/cases.json")) printf("Left out: %s\n", from);
        } else if (file_exists(to)) {
            folder_remove(stage);
            die("%s would replace the workbook's own file. Give it another name.", from);
        } else if (!file_copy(from, to)) {
            die("cannot copy %s to %s: %s", from, to, strerror(errno));
        }
    }
    strings_free(&files);
}

// Extra cases may have been put in the workbook itself, and an exercise may be little changed from its skeleton.
static void remove_giveaways(const Course *course, const char *stage) {
    OWNED char *skeleton = format("%s/grader/course/class/files/skeleton", stage);
    OWNED char *first_release_skeleton = format("%s/grader/class/files/skeleton", stage);
    folder_remove(skeleton);
    folder_remove(first_release_skeleton);
    for (const Exercise *e = course->all.items; e < course->all.items + course->all.count; e++) {
        OWNED char *path = format("%s/lessons/%s/%s/cases.json", stage, e->lesson_name, e->name);
        folder_remove(path);
    }
}

static void make_handout(const Course *course, const char *folder) {
    OWNED char *stage = folder_make_temporary();
    Layout staged = layout_workbook(workbook_root(), stage);
    remove_giveaways(course, stage);
    if (course->private_root) add_private_exercises(course, stage);
    Layout made = layout_workbook(stage, folder);
    folder_remove(stage);
    for (size_t i = 0; i < staged.unsaved.count; i++)
        printf("Took the original of %s, not your edit. `make originals` makes an edit the original.\n",
               staged.unsaved.items[i]);
    if (made.kept.count)
        die("%s/%s has been edited, and may hold an answer. Remove it and run this again, before you hand the folder "
            "out.",
            folder, made.kept.items[0]);
    layout_free(&staged);
    layout_free(&made);
}

int command_handout(int argc, char **argv) {
    static const struct option options[] = {{"course", 1, 0, 'c'}, {"help", 0, 0, 'h'}, {0}};
    static Course course;
    const char *given = NULL;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'c') given = optarg;
        else exit_with_usage(usage, option == 'h');
    }
    if (optind != argc - 1 || !*argv[optind]) exit_with_usage(usage, false);
    const char *folder = argv[optind];
    course = course_load(course_path(given), &(Strings){0}, &(Strings){0});
    OWNED char *solutions = format("%s/solutions", folder);
    OWNED char *own_course = format("%s/course.json", folder);
    if (folder_exists(solutions) || file_exists(own_course))
        die("%s holds solutions or a course file, so it is not for students. Choose another folder.", folder);
    make_handout(&course, folder);
    printf("The students' copy is in %s, with %zu exercises. Zip it, or push it to their repository.\n", folder,
           course.all.count);
    return EXIT_ALL_WELL;
}
