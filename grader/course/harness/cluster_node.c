// Lets one machine pose as several nodes: every way that a program can ask where it is gives the same answer.
// The linker's --wrap sends only the program's own calls here, so Open MPI still knows the truth.
#undef _GNU_SOURCE
#define _GNU_SOURCE
#include "course/harness/cluster.h"
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

int __real_uname(struct utsname *names);
int __real_open(const char *path, int flags, ...);
FILE *__real_fopen(const char *path, const char *mode);
FILE *__real_popen(const char *command, const char *mode);

static const Seat *seat(void) { return &warpbook_board->seats[warpbook_rank]; }

static void set_number(const char *variable, int value) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", value);
    setenv(variable, digits, 1);
}

void warpbook_take_seat(void) {
    set_number("WARPBOOK_RANK", warpbook_rank);
    set_number("WARPBOOK_NODE", seat()->node);
    set_number("OMPI_COMM_WORLD_LOCAL_RANK", seat()->local_rank);
    set_number("OMPI_COMM_WORLD_NODE_RANK", seat()->local_rank);
    set_number("OMPI_COMM_WORLD_LOCAL_SIZE", seat()->local_size);
    setenv("HOSTNAME", seat()->host, 1);
    if (seat()->has_visible) setenv("CUDA_VISIBLE_DEVICES", seat()->visible, 1);
    else unsetenv("CUDA_VISIBLE_DEVICES");
}

size_t warpbook_share_card(int device, size_t own_bytes) {
    int card = seat()->cards[device];
    size_t total = 0;
    warpbook_board->ranks[warpbook_rank].card_bytes[card] = own_bytes;
    for (int rank = 0; rank < warpbook_board->rank_count; rank++) total += warpbook_board->ranks[rank].card_bytes[card];
    return total;
}

int __wrap_gethostname(char *name, size_t size) {
    if ((size_t)snprintf(name, size, "%s", seat()->host) < size) return 0;
    errno = ENAMETOOLONG;
    return -1;
}

int __wrap_uname(struct utsname *names) {
    return __real_uname(names) ? -1 : __wrap_gethostname(names->nodename, sizeof names->nodename);
}

long __wrap_gethostid(void) { return 0x0a000001 + seat()->node; }

static bool holds_host_name(const char *path) {
    return strcmp(path, "/etc/hostname") == 0 || strcmp(path, "/proc/sys/kernel/hostname") == 0;
}

static int open_host_name(void) {
    int fd = memfd_create("hostname", 0);
    dprintf(fd, "%s\n", seat()->host);
    lseek(fd, 0, SEEK_SET);
    return fd;
}

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    va_end(rest);
    return holds_host_name(path) ? open_host_name() : __real_open(path, flags, mode);
}

FILE *__wrap_fopen(const char *path, const char *mode) {
    return holds_host_name(path) ? fdopen(open_host_name(), "r") : __real_fopen(path, mode);
}

FILE *__wrap_popen(const char *command, const char *mode) {
    char posed[4096];
    snprintf(posed, sizeof posed, "hostname() { echo \"$HOSTNAME\"; }; %s", command);
    return __real_popen(posed, mode);
}
