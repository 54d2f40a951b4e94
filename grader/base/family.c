#include "base/family.h"
#include "base/files.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PROC_FILE = 1 << 20 };

static Strings threads_of(pid_t pid) {
    OWNED char *path = format("/proc/%d/task", pid);
    return folder_list(path);
}

void family_visit_children(pid_t pid, Visit *visit, Census *census) {
    Strings threads = threads_of(pid);
    Text children = {0};
    for (size_t i = 0; i < threads.count; i++) {
        OWNED char *path = format("/proc/%d/task/%s/children", pid, threads.items[i]);
        file_read(path, MAX_PROC_FILE, &children);
    }
    char *rest = children.data;
    for (pid_t child; rest && (child = (pid_t)strtol(rest, &rest, 10)) > 0;) visit(child, census);
    text_free(&children);
    strings_free(&threads);
}

// Reads a stat file, and returns its fields after the program's name, which may hold anything.
static const char *read_stat(const char *path, Text *stat) {
    const char *name_end = file_read(path, MAX_PROC_FILE, stat) ? strrchr(stat->data, ')') : NULL;
    return name_end && name_end[1] ? name_end + 2 : "X";
}

static bool is_awake(pid_t pid) {
    Strings threads = threads_of(pid);
    bool awake = false;
    for (size_t i = 0; i < threads.count && !awake; i++) {
        OWNED char *path = format("/proc/%d/task/%s/stat", pid, threads.items[i]);
        Text stat = {0};
        char state = *read_stat(path, &stat);
        awake = state == 'R' || state == 'D';
        text_free(&stat);
    }
    strings_free(&threads);
    return awake;
}

void family_count(pid_t pid, Census *census) {
    OWNED char *path = format("/proc/%d/stat", pid);
    Text stat = {0};
    unsigned long user = 0, system = 0, children_user = 0, children_system = 0, pages = 0;
    sscanf(read_stat(path, &stat),
           "%*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %lu %lu %lu %lu %*s %*s %*s %*s %*s %*s %lu", &user, &system,
           &children_user, &children_system, &pages);
    text_free(&stat);
    census->processes++;
    census->awake = census->awake || is_awake(pid);
    census->cpu_seconds += (double)(user + system + children_user + children_system) / sysconf(_SC_CLK_TCK);
    census->memory_bytes += pages * sysconf(_SC_PAGESIZE);
    family_visit_children(pid, family_count, census);
}

Census family_census(void) {
    struct rusage gone;
    getrusage(RUSAGE_CHILDREN, &gone);
    Census census = {.cpu_seconds = gone.ru_utime.tv_sec + gone.ru_stime.tv_sec +
                                    (gone.ru_utime.tv_usec + gone.ru_stime.tv_usec) / 1e6};
    family_visit_children(getpid(), family_count, &census);
    return census;
}

static void kill_family(pid_t pid, Census *unused) {
    pid_t group = getpgid(pid);
    // One signal to a whole group cannot be outrun by forking.
    if (group > 1 && getsid(pid) != getsid(0)) kill(-group, SIGKILL);
    kill(pid, SIGKILL);
    family_visit_children(pid, kill_family, unused);
}

void family_end(void) {
    for (;;) {
        pid_t ended;
        while ((ended = waitpid(-1, NULL, WNOHANG | __WALL)) > 0) continue;
        if (ended < 0 && errno == ECHILD) return;
        family_visit_children(getpid(), kill_family, NULL);
        usleep(500);
    }
}
