// The C library's functions for text, whose accesses the hooks would miss. wrappers.c says how calls get here.
#include "gpu/runtime/host/shadow.h"
#include "gpu/runtime/program.h"
#include "gpu/runtime/watch.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t __real_strlen(const char *text);
char *__real_strcpy(char *to, const char *from);
char *__real_strncpy(char *to, const char *from, size_t most);
char *__real_strcat(char *to, const char *from);
char *__real_strncat(char *to, const char *from, size_t most);
int __real_strcmp(const char *left, const char *right);
int __real_strncmp(const char *left, const char *right, size_t most);
int __real_puts(const char *text);
char *__real_fgets(char *to, int size, FILE *file);

#define READ(text, bytes) WATCH_NAMED(text, bytes, HOST_COPIES_FROM)
#define WRITE(text, bytes) WATCH_NAMED(text, bytes, HOST_WRITES)

static size_t with_end(const char *text) { return __real_strlen(text) + 1; }

static size_t with_end_up_to(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    return length + (length < most);
}

size_t __wrap_strlen(const char *text) {
    size_t bytes = with_end(text);
    READ(text, bytes);
    return bytes - 1;
}

char *__wrap_strcpy(char *to, const char *from) {
    READ(from, with_end(from));
    WRITE(to, with_end(from));
    return __real_strcpy(to, from);
}

char *__wrap_strncpy(char *to, const char *from, size_t most) {
    READ(from, with_end_up_to(from, most));
    WRITE(to, most);
    return __real_strncpy(to, from, most);
}

char *__wrap_strcat(char *to, const char *from) {
    READ(from, with_end(from));
    WRITE(to, __real_strlen(to) + with_end(from));
    return __real_strcat(to, from);
}

char *__wrap_strncat(char *to, const char *from, size_t most) {
    READ(from, with_end_up_to(from, most));
    WRITE(to, with_end(to) + strnlen(from, most));
    return __real_strncat(to, from, most);
}

// Returns how many bytes of each a comparison reads.
static size_t compared_bytes(const char *left, const char *right, size_t most) {
    size_t same = 0;
    while (same < most && left[same] && left[same] == right[same]) same++;
    return same + (same < most);
}

// These two are weak, since whoever builds the program may know more about what it compares.
__attribute__((weak)) int __wrap_strcmp(const char *left, const char *right) {
    size_t bytes = compared_bytes(left, right, SIZE_MAX);
    READ(left, bytes);
    READ(right, bytes);
    return __real_strcmp(left, right);
}

__attribute__((weak)) int __wrap_strncmp(const char *left, const char *right, size_t most) {
    READ(left, compared_bytes(left, right, most));
    READ(right, compared_bytes(left, right, most));
    return __real_strncmp(left, right, most);
}

// The C library's own would make a block that counts as the library's.
char *__wrap_strdup(const char *text) {
    READ(text, with_end(text));
    char *copy = malloc(with_end(text));
    return copy ? __real_strcpy(copy, text) : NULL;
}

int __wrap_puts(const char *text) {
    READ(text, with_end(text));
    return __real_puts(text);
}

char *__wrap_fgets(char *to, int size, FILE *file) {
    char *line = __real_fgets(to, size, file);
    if (line) WRITE(to, with_end(to));
    return line;
}

// It prints no more than there is room for, so that the mistake can still be told.
static int print(char *to, size_t size, const char *function, const void *frame, const char *pattern, va_list values) {
    enum { LONGEST_CHECKED = 4096 };
    size_t wanted = size < LONGEST_CHECKED ? size : LONGEST_CHECKED, room = warpbook_allowed_bytes(AT(to), wanted);
    int length = room < wanted || size != SIZE_MAX ? vsnprintf(to, room < wanted ? room : size, pattern, values)
                                                   : vsprintf(to, pattern, values);
    if (length >= 0)
        warpbook_watch(to, (size_t)length < size ? (size_t)length + 1 : size, HOST_WRITES, function, frame);
    return length;
}

int __wrap_sprintf(char *to, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    int length = print(to, SIZE_MAX, "sprintf", __builtin_frame_address(0), pattern, values);
    va_end(values);
    return length;
}

int __wrap_snprintf(char *to, size_t size, const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    int length = print(to, size, "snprintf", __builtin_frame_address(0), pattern, values);
    va_end(values);
    return length;
}
