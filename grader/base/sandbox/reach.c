#include "base/sandbox/reach.h"
#include "base/files.h"
#include "base/memory.h"
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0' || length == 1);
}

static bool within_any(const char *path, const Strings *folders) {
    for (size_t i = 0; i < folders->count; i++)
        if (path_within(path, folders->items[i])) return true;
    return false;
}

static void add_matches(Strings *paths, const char *pattern) {
    glob_t found;
    if (glob(pattern, GLOB_BRACE, NULL, &found) == 0) strings_add_words(paths, (const char *const *)found.gl_pathv);
    globfree(&found);
}

// A toolchain's folder counts as the system's, unless that would take in a whole home folder.
static void add_tool_folder(Strings *paths, const char *folder) {
    OWNED char *real = realpath(folder, NULL);
    OWNED char *home = path_absolute(getenv("HOME") ? getenv("HOME") : "/");
    if (real && folder[0] == '/' && !path_within(home, real) && !within_any(real, paths))
        strings_add(paths, "%s", real);
}

Strings system_paths(void) {
    Strings paths = {0};
    add_matches(&paths, "/{usr,bin,sbin,lib,lib32,lib64}");
    add_matches(&paths,
                "/etc/{alternatives,ld.so.*,*-release,debian_version,openmpi,passwd,group,hosts,nsswitch.conf}");
    const char *const tools[] = {getenv("WARPBOOK_CLANG"), "clang", "cc", "c++", "ld", "nvcc", "mpirun"};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        OWNED char *found = tools[i] ? program_find(tools[i]) : NULL;
        if (!found) continue;
        OWNED char *real = path_absolute(found);
        OWNED char *bin = path_folder(real);
        OWNED char *prefix = path_folder(bin);
        OWNED char *named_in = path_folder(found);
        add_tool_folder(&paths, ends_with(bin, "/bin") ? prefix : bin);
        add_tool_folder(&paths, named_in);
    }
    const char *const searches[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH"};
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        OWNED char *folders = format("%s", getenv(searches[i]) ? getenv(searches[i]) : "");
        for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));) add_tool_folder(&paths, folder);
    }
    return paths;
}

static Strings card_devices(const Command *command) {
    Strings devices = {0};
    if (command->needs_gpu) add_matches(&devices, "/dev/{nvidia*,dxg}");
    return devices;
}

// The driver and MPI both look the hardware up.
static const char *hardware_facts(const Command *command) {
    return command->needs_gpu || command->needs_loopback ? "/sys" : "/sys/devices/system/cpu";
}

// The program itself needs no listing.
static Strings readable_paths(const Command *command) {
    Strings paths = {0};
    if (strchr(command->argv.items[0], '/')) strings_add(&paths, "%s", command->argv.items[0]);
    strings_add_all(&paths, &command->readable);
    return paths;
}

// Mounts `real` at `shown`, and covers the secrets inside it. Covers that must end up read-only go to `last`.
static void mount(const Sandbox *sandbox, const char *how, const char *real, const char *shown, Strings *argv,
                  Strings *last) {
    STRINGS_ADD(argv, how, real, shown);
    for (size_t i = 0; i < sandbox->secrets.count; i++) {
        const char *secret = sandbox->secrets.items[i];
        if (!path_within(secret, real) || strcmp(secret, real) == 0) continue;
        OWNED char *place = format("%s%s", shown, secret + strlen(real));
        if (file_exists(secret)) STRINGS_ADD(argv, "--ro-bind", "/dev/null", place);
        if (!folder_exists(secret)) continue;
        STRINGS_ADD(argv, "--tmpfs", place);
        STRINGS_ADD(last, "--remount-ro", place);
    }
}

// A path that goes through links is mounted both as it is written and where it leads.
static void mount_given(const Sandbox *sandbox, const char *how, const Strings *paths, Strings *argv, Strings *last) {
    OWNED char *here = path_absolute(".");
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        OWNED char *real = realpath(path, NULL);
        OWNED char *written = path[0] == '/' ? format("%s", path) : format("%s/%s", here, path);
        if (!real) continue;
        bool is_there = within_any(real, &sandbox->system) && !within_any(real, &sandbox->secrets);
        if (!is_there || strcmp(how, "--bind") == 0) mount(sandbox, how, real, real, argv, last);
        if (strcmp(written, real) != 0 && !within_any(written, &sandbox->system))
            mount(sandbox, how, real, written, argv, last);
    }
}

void reach_by_mounts(const Command *command, Strings *argv) {
    const Sandbox *sandbox = command->sandbox;
    Strings last = {0}, devices = card_devices(command), readable = readable_paths(command);
    for (size_t i = 0; i < sandbox->system.count; i++) {
        const char *path = sandbox->system.items[i];
        OWNED char *real = path_absolute(path);
        if (strcmp(real, path) != 0 && within_any(real, &sandbox->system)) STRINGS_ADD(argv, "--symlink", real, path);
        else mount(sandbox, "--ro-bind-try", real, path, argv, &last);
    }
    STRINGS_ADD(argv, "--proc", "/proc", "--dev", "/dev");
    STRINGS_ADD(argv, "--ro-bind-try", hardware_facts(command), hardware_facts(command));
    for (size_t i = 0; i < devices.count; i++) STRINGS_ADD(argv, "--dev-bind", devices.items[i], devices.items[i]);
    OWNED char *here = path_absolute(".");
    OWNED char *confine = home_path("warpbook-confine");
    strings_add(&readable, "%s", confine);
    mount_given(sandbox, "--ro-bind", &readable, argv, &last);
    mount_given(sandbox, "--bind", &command->writable, argv, &last);
    STRINGS_ADD(argv, "--dir", here, "--chdir", here);
    strings_add_all(argv, &last);
    STRINGS_ADD(argv, "--remount-ro", "/dev", "--remount-ro", "/");
    strings_free(&last);
    strings_free(&devices);
    strings_free(&readable);
}

// Landlock can only allow, so a folder that holds a secret is allowed entry by entry.
static void allow_reading(const Sandbox *sandbox, const char *real, Strings *argv) {
    bool holds_secret = false;
    for (size_t i = 0; i < sandbox->secrets.count; i++)
        holds_secret |= path_within(sandbox->secrets.items[i], real) && strcmp(sandbox->secrets.items[i], real) != 0;
    if (!holds_secret) {
        STRINGS_ADD(argv, "--read", real);
        return;
    }
    Strings names = folder_list(real);
    for (size_t i = 0; i < names.count; i++) {
        OWNED char *path = format("%s/%s", real, names.items[i]);
        struct stat info;
        if (lstat(path, &info) == 0 && !S_ISLNK(info.st_mode) && !strings_contain(&sandbox->secrets, path))
            allow_reading(sandbox, path, argv);
    }
    strings_free(&names);
}

void reach_by_rules(const Command *command, Strings *argv) {
    Strings readable = readable_paths(command), writable = card_devices(command);
    strings_add_all(&readable, &command->sandbox->system);
    STRINGS_ADD(&readable, "/proc", hardware_facts(command));
    STRINGS_ADD(&writable, "/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom");
    // The driver names its threads through /proc. Root must not get all of it, since it holds the kernel's settings.
    bool stays_root = geteuid() == 0 && !command->sandbox->changes_user;
    if (command->needs_gpu) STRINGS_ADD(&writable, stays_root ? "/proc/self" : "/proc");
    strings_add_all(&writable, &command->writable);
    for (size_t i = 0; i < readable.count; i++) {
        OWNED char *real = realpath(readable.items[i], NULL);
        if (real) allow_reading(command->sandbox, real, argv);
    }
    for (size_t i = 0; i < writable.count; i++) STRINGS_ADD(argv, "--write", writable.items[i]);
    strings_free(&readable);
    strings_free(&writable);
}

// Only the user's own group can enter the yard, so what is inside may be open to all.
static bool open_up(const char *yard, const char *path) {
    struct stat info;
    if (!path_within(path, yard) || strcmp(path, yard) == 0 || stat(path, &info) != 0) return true;
    OWNED char *parent = path_folder(path);
    return chmod(path, info.st_mode | (info.st_mode & S_IXUSR ? 0055 : 0044)) == 0 && open_up(yard, parent);
}

static bool hand_over(const char *path, uid_t user) {
    struct stat info;
    if (lstat(path, &info) != 0) return true;
    bool done = lchown(path, user, user) == 0;
    Strings names = S_ISDIR(info.st_mode) ? folder_list(path) : (Strings){0};
    for (size_t i = 0; i < names.count; i++) {
        OWNED char *inside = format("%s/%s", path, names.items[i]);
        done = hand_over(inside, user) && done;
    }
    strings_free(&names);
    return done;
}

bool reach_by_permissions(const Command *command) {
    const Sandbox *sandbox = command->sandbox;
    Strings paths = readable_paths(command);
    size_t first_writable = paths.count;
    strings_add_all(&paths, &command->writable);
    bool done = true;
    for (size_t i = 0; i < paths.count && done; i++) {
        OWNED char *real = path_absolute(paths.items[i]);
        if (!path_within(real, sandbox->yard)) continue;
        done = open_up(sandbox->yard, real) && (i < first_writable || hand_over(real, sandbox->user));
    }
    strings_free(&paths);
    return done;
}
