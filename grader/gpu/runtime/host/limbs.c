// The two GMP functions that work on an array of the program's. This is a file of its own so that only programs that
// call them need GMP. wrappers.c says how calls get here.
#include "gpu/runtime/watch.h"

size_t __gmpz_sizeinbase(const void *number, int base);
size_t __gmpz_size(const void *number);
void *__real___gmpz_export(void *words, size_t *count, int order, size_t size, int endian, size_t nails,
                           const void *number);
void __real___gmpz_import(void *number, size_t count, int order, size_t size, int endian, size_t nails,
                          const void *words);

void *__wrap___gmpz_export(void *words, size_t *count, int order, size_t size, int endian, size_t nails,
                           const void *number) {
    size_t bits = 8 * size - nails;
    if (words && bits && __gmpz_size(number))
        warpbook_watch(words, (__gmpz_sizeinbase(number, 2) + bits - 1) / bits * size, HOST_WRITES, "mpz_export",
                       __builtin_frame_address(0));
    return __real___gmpz_export(words, count, order, size, endian, nails, number);
}

void __wrap___gmpz_import(void *number, size_t count, int order, size_t size, int endian, size_t nails,
                          const void *words) {
    warpbook_watch(words, count * size, HOST_COPIES_FROM, "mpz_import", __builtin_frame_address(0));
    __real___gmpz_import(number, count, order, size, endian, nails, words);
}
