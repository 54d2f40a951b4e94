// Measures the files that a command keeps, since the system limits only the size of each one.
#include "base/family.h"
#include "base/files.h"
#include "base/sandbox/sandbox.h"
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 2000, MOST_DEPTH = 32, MOST_BYTES = 512 << 20, BLOCK_BYTES = 512 };

// The supervisor has one thread, and nftw takes no context.
static size_t files, bytes;

static int count_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)path;
    if (type != FTW_NS) bytes += info->st_blocks * BLOCK_BYTES;
    // What cannot be looked into cannot be measured.
    files += type == FTW_DNR || place->level > MOST_DEPTH ? MOST_FILES + 1 : 1;
    return files > MOST_FILES;
}

static void count_deleted(pid_t pid, Census *unused) {
    OWNED char *folder = format("/proc/%d/fd", pid);
    Strings fds = folder_list(folder);
    for (size_t i = 0; i < fds.count; i++) {
        OWNED char *path = format("%s/%s", folder, fds.items[i]);
        struct stat info;
        if (stat(path, &info) == 0 && S_ISREG(info.st_mode) && info.st_nlink == 0)
            bytes += info.st_blocks * BLOCK_BYTES;
    }
    strings_free(&fds);
    family_visit_children(pid, count_deleted, unused);
}

bool sandbox_overfull(const Command *command) {
    files = bytes = 0;
    for (size_t i = 0; i < command->writable.count; i++)
        nftw(command->writable.items[i], count_entry, MOST_DEPTH, FTW_PHYS);
    family_visit_children(getpid(), count_deleted, NULL);
    return files > MOST_FILES || bytes > MOST_BYTES;
}
