#include "base/memory.h"
#include "course/class/commands.h"
#include <locale.h>
#include <string.h>

int main(int argc, char **argv) {
    // Names in archives and gradebooks are UTF-8, whatever the instructor's own locale is.
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "class") == 0) return command_class(argc - 1, argv + 1);
    if (strcmp(command, "handout") == 0) return command_handout(argc - 1, argv + 1);
    if (strcmp(command, "gradescope") == 0) return command_gradescope(argc - 1, argv + 1);
    if (strcmp(command, "new") == 0) return command_new(argc - 1, argv + 1);
    die("warpbook-class is for `warpbook` to run");
}
