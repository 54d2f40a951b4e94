// Strings that grow, and lists of strings. A zeroed Text or Strings is empty and ready to use.
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// Frees a malloc'ed pointer when it goes out of scope: `OWNED char *path = format(...);`
#define OWNED __attribute__((cleanup(free_indirect)))
void free_indirect(void *pointer_to_pointer);

// Returns a new string, which the caller frees.
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
// Returns a copy that is safe to show: valid UTF-8, with no control characters but newline and tab.
char *printable(const char *bytes, size_t length);
// Returns `word` as a shell would need it typed.
char *shell_quoted(const char *word);

typedef struct {
    char *data; // NULL while empty; otherwise ends in a NUL
    size_t length, capacity;
} Text;

void text_append(Text *text, const void *bytes, size_t length);
void text_add(Text *text, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void text_add_list(Text *text, const char *pattern, va_list arguments);
// Adds anyone's text so that it stays text in an HTML page, in an attribute too.
void text_add_html(Text *text, const char *plain);
const char *text_string(const Text *text); // never NULL
void text_free(Text *text);

typedef struct {
    char **items; // owned; ends in NULL once there is an item, so it can serve as an argv
    size_t count;
} Strings;

void strings_add(Strings *list, const char *pattern, ...) __attribute__((format(printf, 2, 3)));
void strings_add_all(Strings *list, const Strings *more);
// Adds each word as it is: STRINGS_ADD(&argv, "cc", "-c", path).
#define STRINGS_ADD(list, ...) strings_add_words((list), (const char *const[]){__VA_ARGS__, NULL})
void strings_add_words(Strings *list, const char *const *words);
bool strings_contain(const Strings *list, const char *item);
void strings_free(Strings *list);
// Returns the item that `word` most resembles, or NULL if the list is empty.
const char *strings_nearest(const Strings *list, const char *word);
