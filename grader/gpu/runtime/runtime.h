// The runtime library, which is linked into the student's program and forwards its CUDA calls to the virtual GPU.
// It decides nothing itself. Its names share the program's name space, hence the prefix.
#pragma once
#include "gpu/headers/cuda_runtime_api.h"
#include "gpu/server/protocol.h"

#define AT(pointer) ((uint64_t)(uintptr_t)(pointer))
#define POINTER(address) ((void *)(uintptr_t)(address))

// Makes the enclosing function's call: FORWARD(OP_MALLOC, .outputs = {AT(pointer)}, .bytes = bytes).
#define FORWARD(...) warpbook_call(&(Request){.operation = __VA_ARGS__}, __func__, NULL)
// The same, for a call about the kernel or variable that host code knows by this address.
#define FORWARD_ABOUT(symbol, ...) warpbook_call(&(Request){.operation = __VA_ARGS__}, __func__, symbol)

extern const char __data_start[], _end[]; // of the program's variables that are not const

// connection.c
extern Mailbox *warpbook_mailbox; // NULL until connected
extern Reply warpbook_state;      // the last REPLY_DONE
extern uint64_t warpbook_arena;
extern _Thread_local int warpbook_device;
extern _Thread_local cudaError_t warpbook_last_error;
// One lock guards the connection, the mailbox and what is watched. A thread that holds it may take it again.
void warpbook_lock(void);
void warpbook_unlock(void);
cudaError_t warpbook_call(Request *request, const char *name, const void *symbol);
// Sends one of the library's own requests, which are not calls of the program.
void warpbook_tell(Request *request);
void warpbook_tell_about(const void *symbol, Request *request);
void warpbook_slept(uint64_t nanoseconds);
bool warpbook_has_slept(void); // since the last request
bool warpbook_in_callback(void);

// errands.c
void warpbook_do_errand(const Reply *errand);

// kernels.c: puts the symbol's name in the mailbox, and returns its module, or 0 if it is no kernel or variable.
uint32_t warpbook_name_symbol(const void *on_host);

// host_arrays.c: sets the room of both sides.
void warpbook_find_rooms(Request *copy);
// The bytes from `address` to the end of its array from malloc, or 0 if that is not known.
uint64_t warpbook_room_on_heap(uint64_t address);

// crash.c
void warpbook_capture_stack(Stack *stack);
void warpbook_catch_crashes(void);

// watch.c
void warpbook_watch_in_flight(bool in_flight);
void warpbook_watch_registered(uint64_t address, uint64_t bytes); // 0 bytes to stop
void warpbook_watch_unwritten(uint64_t address, uint64_t bytes, uint64_t handle);
void warpbook_watch_variable(uint64_t address, uint64_t bytes); // the host's stand-in for one on the device
typedef enum { HOST_USES, HOST_SAVES, HOST_COPIES_FROM, HOST_WRITES } HostAccess;
// Notes an access that a C library function, called from `caller`, is about to make.
void warpbook_watch(const void *pointer, size_t bytes, HostAccess access, const void *caller);

// wrappers.c; the library's own copies and waits go straight to these.
void *__real_memcpy(void *to, const void *from, size_t bytes);
int __real_usleep(unsigned microseconds);
