// Limits the files that a process can open.
#include "base/confine/confine.h"
#include <fcntl.h>
#include <linux/landlock.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    FIRST_VERSION_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    RIGHT_TO_MOVE = 1 << 13, // between folders; version 2, which older headers lack
    READ_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    FILE_RIGHTS = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE,
};

static bool allow(int rules, const Strings *paths, uint64_t rights) {
    for (size_t i = 0; i < paths->count; i++) {
        struct landlock_path_beneath_attr rule = {.parent_fd = open(paths->items[i], O_PATH | O_CLOEXEC)};
        struct stat info;
        if (rule.parent_fd < 0 || fstat(rule.parent_fd, &info) != 0) continue;
        rule.allowed_access = S_ISDIR(info.st_mode) ? rights : rights & FILE_RIGHTS;
        if (syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) return false;
        close(rule.parent_fd);
    }
    return true;
}

// What later versions added (truncating, sockets, signals) is left to the seccomp filter, so every kernel acts alike.
bool landlock_restrict(const Plan *plan) {
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 0) return false;
    struct landlock_ruleset_attr all = {.handled_access_fs = FIRST_VERSION_RIGHTS | (version >= 2 ? RIGHT_TO_MOVE : 0)};
    int rules = syscall(SYS_landlock_create_ruleset, &all, sizeof all, 0);
    return rules >= 0 && allow(rules, &plan->readable, READ_RIGHTS) &&
           allow(rules, &plan->writable, all.handled_access_fs) && syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
