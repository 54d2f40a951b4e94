// Loads any text as PTX, and runs its first kernels, with every argument pointing into one small allocation.
#include "base/memory.h"
#include "gpu/checks/checks.h"
#include "gpu/checks/unwritten/unwritten.h"
#include "gpu/code/code.h"
#include "gpu/profile/counter.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { KERNELS = 3, STEPS = 20000, TOUCHED_BYTES = 1 << 20, ARRAY_BYTES = 4096, LARGEST_INPUT = 1 << 16 };

static void run_kernel(Heap *heap, const Observers *observers, const Kernel *kernel, bool counted) {
    static Findings findings;
    Allocation *array = heap_allocate(heap, &(Allocation){.size = ARRAY_BYTES});
    if (!array || !heap_set(heap, array, 0, 0, ARRAY_BYTES / 2)) return;
    OWNED uint64_t *arguments = allocate(kernel->parameter_bytes / sizeof *arguments + 1, sizeof *arguments);
    for (size_t i = 0; i < kernel->parameter_count; i++) {
        const Parameter *parameter = &kernel->parameters[i];
        arguments[parameter->offset / sizeof *arguments] = parameter->size >= sizeof *arguments ? array->address : 40;
    }
    Launch launch = {.kernel = kernel,
                     .grid = {2, 1, 1},
                     .block = {20, 2, 1},
                     .dynamic_shared_bytes = 256,
                     .parameters = arguments,
                     .step_limit = STEPS,
                     .counted = counted};
    Run *run = launch_start(&launch, observers);
    launch_complete(run);
    findings.count = 0;
    if (launch_finish(run, &findings) != LAUNCH_FINISHED && !findings_first_error(&findings)) abort();
    unwritten_check_copy_out(observers, array, 0, ARRAY_BYTES, &findings, NULL);
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static bool in_word(uint8_t letter) { return isalnum(letter) || letter == '%' || letter == '_'; }

// Returns the length of the word at `start`, having moved that back to its first letter.
static size_t word_at(const uint8_t *text, size_t size, size_t *start) {
    size_t end = *start;
    while (*start && in_word(text[*start - 1])) --*start;
    while (end < size && in_word(text[end])) end++;
    return end - *start;
}

// Changed bytes seldom parse, so most changes put one word in the place of another.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const char words[] =
        "add addc mad madc mul24 div rem abs min shl shf bfe bfi prmt fns dp4a cvt cvta set setp selp slct "
        "ld st atom red cas exch inc shfl vote match redux bar barrier arrive popc call ret exit fma sqrt testp lo hi "
        "wide cc "
        "sat ftz rn rzi v2 v4 local shared const param volatile cta b8 s8 u16 s16 s32 u64 s64 f16 f16x2 bf16 f32 f64 "
        "pred "
        "0 1 3 32 64 4096 524288 2147483647 4294967295 9223372036854775808 malloc free vprintf %clock64 %laneid";
    if (!size || rand_r(&seed) % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    bool is_own = rand_r(&seed) % 2;
    const uint8_t *source = is_own ? data : (const uint8_t *)words;
    size_t source_size = is_own ? size : strlen(words), from = rand_r(&seed) % source_size, at = rand_r(&seed) % size;
    size_t length = word_at(source, source_size, &from), replaced = word_at(data, size, &at);
    uint8_t word[64];
    if (length > sizeof word || size - replaced + length > room) return LLVMFuzzerMutate(data, size, room);
    memcpy(word, source + from, length);
    memmove(data + at + length, data + at + replaced, size - at - replaced);
    memcpy(data + at, word, length);
    return size - replaced + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > LARGEST_INPUT) return 0;
    Heap *heap = heap_create(TOUCHED_BYTES, NULL, NULL);
    Observers *observers = observers_create(heap);
    checks_add(observers);
    observers_add(observers, &counter_observer);
    DeviceCode *code = code_create(heap, 0, 0);
    Text error = {0};
    Module *module = code_load(code, (const char *)data, size, &error);
    for (size_t i = 0, ran = 0; module && i < code->function_count && ran < KERNELS; i++) {
        const Kernel *kernel = module_kernel(module, code->functions[i]->syntax->name);
        if (kernel) run_kernel(heap, observers, kernel, ran++ % 2 == size % 2);
    }
    text_free(&error);
    code_destroy(code);
    heap_destroy(heap);
    observers_destroy(observers);
    return 0;
}
