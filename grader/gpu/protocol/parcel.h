// Passes a file descriptor over a Unix socket. Inline, because the runtime library links nothing else of Warpbook's.
#pragma once
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>

typedef struct {
    struct msghdr message;
    struct iovec data;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Parcel;

static inline struct msghdr *parcel_open(Parcel *parcel) {
    *parcel = (Parcel){.data = {&parcel->byte, 1}};
    parcel->message.msg_iov = &parcel->data;
    parcel->message.msg_iovlen = 1;
    parcel->message.msg_control = parcel->control;
    parcel->message.msg_controllen = CMSG_LEN(sizeof(int)); // room for one alone: the kernel closes any more
    return &parcel->message;
}

static inline bool parcel_send(int socket, int fd) {
    Parcel parcel;
    struct cmsghdr *header = CMSG_FIRSTHDR(parcel_open(&parcel));
    *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof fd), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &fd, sizeof fd);
    return sendmsg(socket, &parcel.message, MSG_NOSIGNAL) == 1;
}

// Returns the descriptor, or -1.
static inline int parcel_receive(int socket, int flags) {
    Parcel parcel;
    if (recvmsg(socket, parcel_open(&parcel), flags | MSG_CMSG_CLOEXEC) < 0) return -1;
    struct cmsghdr *header = CMSG_FIRSTHDR(&parcel.message);
    int fd = -1;
    if (header && header->cmsg_type == SCM_RIGHTS && header->cmsg_len == CMSG_LEN(sizeof fd))
        memcpy(&fd, CMSG_DATA(header), sizeof fd);
    return fd;
}
