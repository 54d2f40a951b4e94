// Lets one machine pose as several nodes: every way that a program can ask where it is gives the same answer.
// The linker's --wrap sends only the program's own calls here, so Open MPI still knows the truth.
#undef _GNU_SOURCE
#define _GNU_SOURCE
#include "course/harness/cluster.h"
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

int __real_uname(struct utsname *names);
FILE *__real_fopen(const char *path, const char *mode);
FILE *__real_freopen(const char *path, const char *mode, FILE *stream);
int __real_openat(int folder, const char *path, int flags, ...);
FILE *__real_popen(const char *command, const char *mode);
int __real_system(const char *command);
struct hostent *__real_gethostbyname(const char *name);
int __real_getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found);

Board *warpbook_board;
int warpbook_rank;

// Holds the node's name, and stands in for the system's files that do.
static char name_file[PATH_MAX];

Board *warpbook_board;
int warpbook_rank;

static const Seat *seat(void) { return &warpbook_board->seats[warpbook_rank]; }

static void set_number(const char *variable, int value) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", value);
    setenv(variable, digits, 1);
}

void warpbook_take_seat(const char *board_path) {
    snprintf(name_file, sizeof name_file, "%s-host-%d", board_path, warpbook_rank);
    FILE *file = __real_fopen(name_file, "w");
    if (!file || fprintf(file, "%s\n", seat()->host) < 0 || fclose(file) != 0) perror(name_file);
    setenv("WARPBOOK_HOSTNAME_FILE", name_file, 1);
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

// Writes the address of the node with this name, if there is one. It is a loopback address, so it leads nowhere else.
static bool find_address(const char *name, char address[INET_ADDRSTRLEN]) {
    for (int rank = 0; name && rank < warpbook_board->rank_count; rank++) {
        const Seat *other = &warpbook_board->seats[rank];
        if (strcmp(name, other->host) == 0) return sprintf(address, "127.0.1.%d", (uint8_t)(other->node + 1));
    }
    return false;
}

struct hostent *__wrap_gethostbyname(const char *name) {
    static char own_name[sizeof seat()->host];
    char address[INET_ADDRSTRLEN];
    if (!find_address(name, address)) return __real_gethostbyname(name);
    struct hostent *host = __real_gethostbyname(address);
    if (host) host->h_name = memmove(own_name, name, strlen(name) + 1);
    return host;
}

int __wrap_getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
    char address[INET_ADDRSTRLEN];
    if (!find_address(name, address)) return __real_getaddrinfo(name, service, hints, found);
    int error = __real_getaddrinfo(address, service, hints, found);
    if (!error && (*found)->ai_canonname) {
        free((*found)->ai_canonname);
        (*found)->ai_canonname = strdup(name);
    }
    return error;
}

static const char *posed_path(const char *path) {
    bool holds_name = path && (!strcmp(path, "/etc/hostname") || !strcmp(path, "/proc/sys/kernel/hostname"));
    return holds_name ? name_file : path;
}

static int open_posed(int folder, const char *path, int flags, va_list rest) {
    int mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    return __real_openat(folder, posed_path(path), flags, mode);
}

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int fd = open_posed(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return fd;
}

int __wrap_openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int fd = open_posed(folder, path, flags, rest);
    va_end(rest);
    return fd;
}

int __wrap_open64(const char *path, int flags, ...) __attribute__((alias("__wrap_open")));

FILE *__wrap_fopen(const char *path, const char *mode) { return __real_fopen(posed_path(path), mode); }

FILE *__wrap_freopen(const char *path, const char *mode, FILE *stream) {
    return __real_freopen(posed_path(path), mode, stream);
}

// std::ifstream calls this from within the C++ library, where --wrap does not reach. So it is replaced for everyone.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library uses reserved ones.
FILE *fopen64(const char *path, const char *mode) { return __wrap_fopen(path, mode); }

// Returns a shell command that does what this one would do on the node. The caller frees it.
static char *posed_command(const char *command) {
    static const char functions[] =
        "hostname() { case $1 in -s | --short) echo \"${HOSTNAME%%.*}\" ;; *) echo \"$HOSTNAME\" ;; esac; }; "
        "uname() { case $1 in -n | --nodename) hostname ;; "
        "-a | --all) echo \"Linux $HOSTNAME $(command uname -rvmo)\" ;; *) command uname \"$@\" ;; esac; }; ";
    static const char *const swaps[][2] = {{"/etc/hostname", "\"$WARPBOOK_HOSTNAME_FILE\""},
                                           {"/proc/sys/kernel/hostname", "\"$WARPBOOK_HOSTNAME_FILE\""},
                                           {"/usr/bin/hostname", "hostname"},
                                           {"/bin/hostname", "hostname"},
                                           {"/usr/bin/uname", "uname"},
                                           {"/bin/uname", "uname"}};
    const size_t swap_count = sizeof swaps / sizeof *swaps;
    char *posed = NULL;
    size_t length;
    FILE *out = open_memstream(&posed, &length);
    if (!out) abort();
    fputs(functions, out);
    while (*command) {
        size_t i = 0;
        while (i < swap_count && strncmp(command, swaps[i][0], strlen(swaps[i][0])) != 0) i++;
        if (i < swap_count) fputs(swaps[i][1], out), command += strlen(swaps[i][0]);
        else fputc(*command++, out);
    }
    fclose(out);
    return posed;
}

FILE *__wrap_popen(const char *command, const char *mode) {
    char *posed = posed_command(command);
    FILE *stream = __real_popen(posed, mode);
    free(posed);
    return stream;
}

int __wrap_system(const char *command) {
    char *posed = command ? posed_command(command) : NULL;
    int status = __real_system(posed);
    free(posed);
    return status;
}
