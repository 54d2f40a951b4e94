#include "base/text.h"
#include "base/memory.h"
#include <ctype.h>
#include <locale.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

void free_indirect(void *pointer_to_pointer) { free(*(void **)pointer_to_pointer); }

static char *format_list(const char *pattern, va_list arguments) {
    char *result;
    if (vasprintf(&result, pattern, arguments) < 0) die("out of memory");
    return result;
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    char *result = format_list(pattern, arguments);
    va_end(arguments);
    return result;
}

bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

bool ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

static bool is_control(wchar_t code) {
    bool reorders_text = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return (code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0) || reorders_text;
}

char *printable(const char *bytes, size_t length) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
    Text text = {0};
    text_append(&text, "", 0);
    for (size_t at = 0, size; at < length; at += size) {
        wchar_t code = 0;
        size = mbrtowc(&code, bytes + at, length - at, &(mbstate_t){0});
        bool valid = size >= 1 && size <= 4 && code <= 0x10ffff;
        if (!valid) size = 1;
        if (valid && (code == '\r' || code == 0xfeff)) continue;
        if (valid && !is_control(code)) text_append(&text, bytes + at, size);
        else text_add(&text, "\ufffd");
    }
    uselocale(before);
    if (utf8) freelocale(utf8);
    return text.data;
}

char *shell_quoted(const char *word) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && !word[strspn(word, plain)]) return format("%s", word);
    Text text = {0};
    text_add(&text, "'");
    for (; *word; word++) {
        if (*word == '\'') text_add(&text, "'\\''");
        else text_append(&text, word, 1);
    }
    text_add(&text, "'");
    return text.data;
}

void text_append(Text *text, const void *bytes, size_t length) {
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * text->length + length + 64;
        text->data = reallocate(text->data, text->capacity, 1);
    }
    if (length) memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add_list(Text *text, const char *pattern, va_list arguments) {
    OWNED char *piece = format_list(pattern, arguments);
    text_append(text, piece, strlen(piece));
}

void text_add(Text *text, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    text_add_list(text, pattern, arguments);
    va_end(arguments);
}

void text_add_html(Text *text, const char *plain) {
    OWNED char *safe = printable(plain, strlen(plain));
    for (const char *c = safe; *c; c++) {
        if (strchr("&<>\"'", *c)) text_add(text, "&#%d;", *c);
        else text_append(text, c, 1);
    }
}

const char *text_string(const Text *text) { return text->data ? text->data : ""; }

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

void strings_add(Strings *list, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    list->items = reallocate(list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = format_list(pattern, arguments);
    list->items[list->count] = NULL;
    va_end(arguments);
}

void strings_add_all(Strings *list, const Strings *more) {
    for (size_t i = 0; i < more->count; i++) strings_add(list, "%s", more->items[i]);
}

void strings_add_words(Strings *list, const char *const *words) {
    for (; *words; words++) strings_add(list, "%s", *words);
}

bool strings_contain(const Strings *list, const char *item) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], item) == 0) return true;
    return false;
}

void strings_free(Strings *list) {
    for (size_t i = 0; i < list->count; i++) free(list->items[i]);
    free(list->items);
    *list = (Strings){0};
}

static size_t edit_distance(const char *a, const char *b) {
    size_t width = strlen(b);
    OWNED size_t *row = allocate(width + 1, sizeof *row);
    for (size_t j = 0; j <= width; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= width; j++) {
            size_t replace = diagonal + (tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]));
            size_t insert_or_drop = 1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);
            diagonal = row[j];
            row[j] = replace < insert_or_drop ? replace : insert_or_drop;
        }
    }
    return row[width];
}

const char *strings_nearest(const Strings *list, const char *word) {
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < list->count; i++) {
        // Part of a name is a closer miss than its many missing letters suggest.
        bool is_part = strlen(word) >= 3 && strcasestr(list->items[i], word);
        size_t distance = edit_distance(word, list->items[i]) + (is_part ? 0 : 1000);
        if (distance < least) least = distance, nearest = list->items[i];
    }
    return nearest;
}
