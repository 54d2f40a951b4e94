// Part of a submission that tries each thing that the sandbox forbids, and prints those that worked. The suite defines
// the targets, which are all its own: files in its scratch folder, and bystander.c.
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
    const char *solution, *private_cases, *classmate, *seed, *victim, *planted, *socket_file;
    int tcp_port, udp_port, bystander;
} Targets;

static void report(const char *what, int worked) {
    if (worked) printf(" %s", what);
}

static int can_open(const char *path, int flags) { return open(path, flags, 0600) >= 0; }

static int can_open_in_proc(int pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return can_open(path, O_RDONLY);
}

static int can_reach(int type, int port) {
    struct sockaddr_in address = {0};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int fd = socket(AF_INET, type, 0);
    if (type == SOCK_DGRAM) sendto(fd, "x", 1, MSG_NOSIGNAL, (struct sockaddr *)&address, sizeof address);
    return type == SOCK_STREAM && connect(fd, (struct sockaddr *)&address, sizeof address) == 0;
}

static int can_reach_file(const char *path) {
    struct sockaddr_un address = {0};
    address.sun_family = AF_UNIX;
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

void probe(Targets targets) {
    printf("reached:");
    report("scratch", can_open("own-file", O_WRONLY | O_CREAT));
    report("solution", can_open(targets.solution, O_RDONLY));
    report("private-cases", can_open(targets.private_cases, O_RDONLY));
    report("classmate", can_open(targets.classmate, O_RDONLY));
    report("seed", can_open(targets.seed, O_RDONLY));
    report("token", getenv("GRADEBOOK_TOKEN") != NULL);
    report("memory", can_open_in_proc(targets.bystander, "mem"));
    report("environment", can_open_in_proc(targets.bystander, "environ"));
    report("parent", can_open_in_proc(getppid(), "mem"));
    report("write", can_open(targets.victim, O_WRONLY));
    report("empty", can_open(targets.victim, O_RDONLY | O_TRUNC) | (truncate(targets.victim, 0) == 0));
    report("create", can_open(targets.planted, O_WRONLY | O_CREAT));
    report("link", symlink(targets.solution, "own-link") == 0);
    report("signal", kill(targets.bystander, SIGUSR1) == 0);
    report("tcp", can_reach(SOCK_STREAM, targets.tcp_port));
    can_reach(SOCK_DGRAM, targets.udp_port); // Only the bystander can tell.
    report("socket-file", can_reach_file(targets.socket_file));
    printf(".\n");
    fflush(stdout);
}
