// An exception that the C++ library throws leaves frames with no warning from clang's code. But it must ask each frame
// that might catch it. This is a file of its own so that only programs that have such frames need the C++ library.
#include "gpu/runtime/host/locals.h"
#include <unwind.h>

_Unwind_Reason_Code __real___gxx_personality_v0(int version, _Unwind_Action actions, uint64_t class,
                                                struct _Unwind_Exception *exception, struct _Unwind_Context *frame);

_Unwind_Reason_Code __wrap___gxx_personality_v0(int version, _Unwind_Action actions, uint64_t class,
                                                struct _Unwind_Exception *exception, struct _Unwind_Context *frame) {
    __asan_handle_no_return();
    return __real___gxx_personality_v0(version, actions, class, exception, frame);
}
