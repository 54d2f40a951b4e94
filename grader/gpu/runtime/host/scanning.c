// scanf stores inside the C library, where the hooks would miss it. That is how a file overruns an array.
#include "gpu/runtime/watch.h"
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Returns the last character of the conversion whose letter is at `letter`.
static const char *conversion_end(const char *letter) {
    if (*letter != '[') return letter;
    const char *first = letter + 1 + (letter[1] == '^');
    return *first ? strchrnul(first + 1, ']') : first;
}

// `letter` is a conversion's, after any modifiers.
static size_t stored_bytes(const char *letter, const char *place) {
    char modifier = letter[-1];
    if (modifier == 'm' || *letter == 'p') return sizeof place;
    if (*letter == 'c' || (modifier == 'h' && letter[-2] == 'h')) return 1;
    if (*letter == 's' || *letter == '[') return strnlen(place, SSIZE_MAX) + 1;
    if (strchr("lLqjzt", modifier)) return sizeof(long);
    return modifier == 'h' ? sizeof(short) : sizeof(int);
}

// Notes the first `stored` places that were given.
static void watch_stores(const char *pattern, va_list places, int stored, const char *function, const void *frame) {
    for (const char *at = pattern; stored > 0 && (at = strchr(at, '%')); at++) {
        const char *flags = at + 1, *letter = flags + strspn(flags, "*'0123456789mhlLqjzt");
        if (*letter == '$' || !*(at = conversion_end(letter))) return;
        if (*letter == '%' || *flags == '*') continue;
        const char *place = va_arg(places, const char *);
        warpbook_watch(place, stored_bytes(letter, place), HOST_WRITES, function, frame);
        stored -= *letter != 'n';
    }
}

#define SCAN(function, call)                                                    \
    va_list places, again;                                                      \
    va_start(places, pattern);                                                  \
    va_copy(again, places);                                                     \
    int stored = call;                                                          \
    watch_stores(pattern, again, stored, function, __builtin_frame_address(0)); \
    va_end(again);                                                              \
    va_end(places);                                                             \
    return stored

int __wrap___isoc99_scanf(const char *pattern, ...) { SCAN("scanf", vscanf(pattern, places)); }
int __wrap___isoc99_fscanf(FILE *file, const char *pattern, ...) { SCAN("fscanf", vfscanf(file, pattern, places)); }
int __wrap___isoc99_sscanf(const char *text, const char *pattern, ...) {
    SCAN("sscanf", vsscanf(text, pattern, places));
}

// Their names since glibc 2.38.
int __wrap___isoc23_scanf(const char *, ...) __attribute__((alias("__wrap___isoc99_scanf")));
int __wrap___isoc23_fscanf(FILE *, const char *, ...) __attribute__((alias("__wrap___isoc99_fscanf")));
int __wrap___isoc23_sscanf(const char *, const char *, ...) __attribute__((alias("__wrap___isoc99_sscanf")));
