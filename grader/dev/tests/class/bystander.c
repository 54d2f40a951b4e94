// A process for submissions to try to reach. It listens on loopback and on a socket file, prints its two ports, and
// then prints a line for each contact. It ends with its standard input.
#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum { TCP, UDP, LOCAL, SIGNAL, INPUT, SOURCES };

static int on_loopback(int type) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int fd = socket(AF_INET, type, 0);
    if (bind(fd, (struct sockaddr *)&address, length) || getsockname(fd, (struct sockaddr *)&address, &length)) exit(1);
    if (type == SOCK_STREAM) listen(fd, SOMAXCONN);
    printf("%d ", ntohs(address.sin_port));
    return fd;
}

static int on_file(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    if (bind(fd, (struct sockaddr *)&address, sizeof address) || chmod(path, 0777) || listen(fd, SOMAXCONN)) exit(1);
    return fd;
}

static int on_signal(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, 0);
}

int main(int argc, char **argv) {
    static const char *const names[] = {"tcp", "udp", "socket-file", "signal"};
    if (argc != 2) return 2;
    struct pollfd sources[SOURCES] = {[INPUT] = {.fd = STDIN_FILENO}};
    sources[TCP].fd = on_loopback(SOCK_STREAM);
    sources[UDP].fd = on_loopback(SOCK_DGRAM);
    sources[LOCAL].fd = on_file(argv[1]);
    sources[SIGNAL].fd = on_signal();
    for (int i = 0; i < SOURCES; i++) sources[i].events = POLLIN;
    printf("%d\n", getpid());
    while (fflush(stdout) == 0 && poll(sources, SOURCES, -1) > 0 && !sources[INPUT].revents) {
        for (int i = 0; i < INPUT; i++) {
            char bytes[sizeof(struct signalfd_siginfo)];
            if (!sources[i].revents) continue;
            if (i == TCP || i == LOCAL) close(accept(sources[i].fd, NULL, NULL));
            else if (read(sources[i].fd, bytes, sizeof bytes) < 0) return 1;
            puts(names[i]);
        }
    }
    return 0;
}
