#include "gpu/runtime/stack.h"
#include "gpu/runtime/program.h"
#include <link.h>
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

void warpbook_capture_crash(Crash *crash) {
    _Unwind_Backtrace(visit_frame, &(Walk){.stack = &crash->stack, .crash = crash});
}

static int note_load_bias(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    load_bias = program->dlpi_addr;
    return 1; // the program itself comes first
}

void warpbook_find_load_bias(void) {
    stack_top = AT(__builtin_frame_address(0));
    dl_iterate_phdr(note_load_bias, NULL);
}
