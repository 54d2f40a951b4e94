// Hands the instructors' commands to the program in class/, which needs libraries that students do not.
#include "base/files.h"
#include "base/memory.h"
#include "cli/commands.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

int command_for_instructors(int argc, char **argv) {
    (void)argc;
    OWNED char *program = home_path("warpbook-class");
    Strings words = {0};
    STRINGS_ADD(&words, "warpbook");
    strings_add_words(&words, (const char *const *)argv);
    execv(program, words.items);
    if (errno == ENOENT) die("the instructors' commands are not built. Run: make setup all");
    die("cannot run %s: %s", program, strerror(errno));
}
