#include "course/programs/transpose/number.h"
#include "base/memory.h"
#include "base/text.h"
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

// From the first digit that is not 0 to the last.
static int significant_digits(const char *text) {
    int seen = 0, significant = 0;
    for (; *text && tolower((unsigned char)*text) != 'e'; text++) {
        if (*text >= '1' && *text <= '9') significant = ++seen;
        else if (*text == '0' && seen) seen++;
    }
    return significant;
}

static bool keeps_every_digit(const char *text, float value) {
    int digits = significant_digits(text);
    if (digits == 0 || (digits <= FLT_DIG && isnormal(value))) return true;
    double exact = strtod(text, NULL);
    double last_place = pow(10, floor(log10(fabs(exact))) + 1 - digits);
    return value != 0 && fabs(exact - value) <= 0.501 * last_place;
}

static void cut(char *text, size_t length) { memmove(text, text + length, strlen(text + length) + 1); }

// Whether `digits` has `mark` between its thousands, and then one of `endings`. A no-break space needs no ending.
static bool is_grouped(const char *digits, const char *mark, const char *endings) {
    size_t first = strspn(digits, DIGITS), length = strlen(mark);
    const char *rest = digits + first;
    while (starts_with(rest, mark) && strspn(rest + length, DIGITS) == 3) rest += length + 3;
    return first >= 1 && first <= 3 && rest > digits + first && (*rest ? strchr(endings, *rest) != NULL : length > 1);
}

void number_make_plain(char *text) {
    static const char minus[] = "\u2212";
    static const struct {
        const char *mark, *decimal_marks;
    } groupings[] = {{",", "."}, {".", ","}, {"\u00a0", ".,"}, {"\u202f", ".,"}};
    if (strlen(text) >= NUMBER_SIZE * 2) return; // No float has so many thousands.
    if (starts_with(text, minus)) {
        cut(text, strlen(minus) - 1);
        *text = '-';
    }
    text += strspn(text, "+-");
    for (size_t i = 0; i < COUNT_OF(groupings); i++) {
        const char *mark = groupings[i].mark;
        if (!is_grouped(text, mark, groupings[i].decimal_marks)) continue;
        for (char *at = text; starts_with(at += strspn(at, DIGITS), mark);) cut(at, strlen(mark));
        return;
    }
}

Reading number_read(const char *text, float *value) {
    char *rest;
    errno = 0;
    *value = strtof(text, &rest);
    if (rest == text || *rest || strpbrk(text, "xX(\v\f")) return NOT_A_NUMBER; // strtof also takes 0x1F and nan(...)
    if (isinf(*value) && errno == ERANGE) return NUMBER_TOO_LARGE;
    return keeps_every_digit(text, *value) ? NUMBER_READ : NUMBER_ROUNDED;
}

void number_write(char text[NUMBER_SIZE], float value) {
    if (value != 0 && fabsf(value) <= 1 << FLT_MANT_DIG && value == truncf(value)) {
        snprintf(text, NUMBER_SIZE, "%d", (int)value);
        return;
    }
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, value);
        if (strtof(text, NULL) == value) return;
    }
}

bool number_may_have_thousands(const char *text, char mark) {
    text += strspn(text, "+-");
    size_t before = strspn(text, DIGITS);
    return before >= 1 && before <= 3 && *text != '0' && text[before] == mark && strspn(text + before + 1, DIGITS) == 3;
}
