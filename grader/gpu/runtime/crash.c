// Where the program is: at a call, and when it crashes. The virtual GPU turns the addresses into lines.
#include "gpu/runtime/runtime.h"
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

extern const char __executable_start[], __etext[];

enum { MAX_UNWOUND = 64, STACK_SLACK = 1 << 16 };

static uintptr_t load_bias, stack_top;

typedef struct {
    Stack *stack;
    Crash *crash; // NULL at a call
    int kept, seen;
    bool past_handler;
} Walk;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *context) {
    Walk *walk = context;
    int interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(frame, &interrupted);
    if (!interrupted) address--; // a return address may already belong to the next line
    bool own = address >= AT(__executable_start) && address < AT(__etext);
    if (walk->crash && interrupted && !walk->past_handler) {
        Crash *crash = walk->crash;
        walk->past_handler = true;
        crash->in_library = !own;
        crash->overflowed_stack = crash->address < stack_top && crash->address + STACK_SLACK > _Unwind_GetCFA(frame);
    }
    if (own) walk->stack->frames[walk->kept++] = (uint32_t)(address - load_bias);
    return walk->kept < MAX_FRAMES && ++walk->seen < MAX_UNWOUND ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void warpbook_capture_stack(Stack *stack) {
    *stack = (Stack){0};
    _Unwind_Backtrace(visit_frame, &(Walk){.stack = stack});
}

// The frames go straight to the mailbox, since a damaged stack may end the process halfway through the walk.
// NOLINTBEGIN(bugprone-signal-handler): the process is lost anyway, and its last prints are worth the risk.
static void record_crash(int number, siginfo_t *info, void *unused) {
    (void)unused;
    if (warpbook_mailbox && !warpbook_mailbox->crash.signal) {
        Crash *crash = &warpbook_mailbox->crash;
        *crash = (Crash){.signal = number, .code = info->si_code, .address = AT(info->si_addr)};
        _Unwind_Backtrace(visit_frame, &(Walk){.stack = &crash->stack, .crash = crash});
    }
    fflush_unlocked(stdout);
    syscall(SYS_tgkill, getpid(), gettid(), number); // The program may have a `raise` of its own.
}
// NOLINTEND(bugprone-signal-handler)

static int note_load_bias(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    load_bias = program->dlpi_addr;
    return 1; // the program itself comes first
}

void warpbook_catch_crashes(void) {
    static char handler_stack[1 << 17];
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    stack_top = AT(__builtin_frame_address(0));
    dl_iterate_phdr(note_load_bias, NULL);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = record_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
}
