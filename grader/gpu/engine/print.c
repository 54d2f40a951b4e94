#include "gpu/engine/print.h"
#include "gpu/engine/access.h"
#include <stdlib.h>

enum { MAX_PATTERN = 1 << 16, MAX_STRING = 1 << 16, MAX_WIDTH = 4096, MAX_ARGUMENTS = 32, BYTES_PER_STEP = 2 };

typedef struct {
    const Step *step;
    unsigned lane;
    uint64_t next_argument;
    int argument_count;
    Text out;
} Printer;

static uint64_t take_argument(Printer *printer, unsigned bytes) {
    uint64_t value = 0, address = round_up(printer->next_argument, bytes);
    if (!address) return 0;
    printer->next_argument = address + bytes;
    printer->argument_count++;
    read_for_lane(printer->step, printer->lane, address, bytes, &value);
    return value;
}

// width = "*" | digit*
static int take_width(Printer *printer, const char **pattern) {
    long width = 0;
    if (**pattern == '*') width = (int32_t)take_argument(printer, 4), ++*pattern;
    else
        for (; **pattern >= '0' && **pattern <= '9'; ++*pattern)
            width = width > MAX_WIDTH ? width : width * 10 + **pattern - '0';
    return width > MAX_WIDTH ? MAX_WIDTH : width < -MAX_WIDTH ? -MAX_WIDTH : width;
}

static void print_string(Printer *printer, bool to_left, int width, int precision) {
    uint64_t address = take_argument(printer, 8);
    Text string = {0};
    if (address) read_string(printer->step, printer->lane, address, precision < 0 ? MAX_STRING : precision, &string);
    text_add(&printer->out, to_left ? "%-*s" : "%*s", width, address ? text_string(&string) : "(null)");
    text_free(&string);
}

static void print_integer(Printer *printer, const char *specification, int width, int precision, unsigned bits,
                          bool with_sign) {
    uint64_t value = take_argument(printer, bits == 64 ? 8 : 4) << (64 - bits);
    text_add(&printer->out, specification, width, precision,
             with_sign ? (uint64_t)((int64_t)value >> (64 - bits)) : value >> (64 - bits));
}

// conversion = "%" flag* width ("." width)? size* letter. Returns what follows it.
static const char *convert(Printer *printer, const char *start) {
    const char *at = start + 1;
    char flags[8] = "", specification[24];
    for (; *at && strchr("-+ #0", *at); at++)
        if (!strchr(flags, *at)) flags[strlen(flags)] = *at;
    int width = take_width(printer, &at), precision = -1;
    if (*at == '.') at++, precision = take_width(printer, &at);
    unsigned bits = starts_with(at, "hh") ? 8 : *at == 'h' ? 16 : *at && strchr("ljzt", *at) ? 64 : 32;
    at += strspn(at, "hljztL");
    char letter = *at ? *at++ : '?';
    bool is_integer = strchr("diouxX", letter), to_left = strchr(flags, '-');
    snprintf(specification, sizeof specification, "%%%s*.*%s%c", flags, is_integer ? "l" : "", letter);
    if (is_integer) print_integer(printer, specification, width, precision, bits, letter == 'd' || letter == 'i');
    else if (strchr("aAeEfFgG", letter))
        text_add(&printer->out, specification, width, precision, as_double(take_argument(printer, 8)));
    else if (letter == 'c') text_add(&printer->out, to_left ? "%-*c" : "%*c", width, (int)take_argument(printer, 4));
    else if (letter == 's') print_string(printer, to_left, width, precision);
    else if (letter == 'p') text_add(&printer->out, to_left ? "%-*p" : "%*p", width, (void *)take_argument(printer, 8));
    else if (letter == '%') text_add(&printer->out, "%%");
    else text_append(&printer->out, start, at - start);
    return at;
}

int device_printf(const Step *step, unsigned lane, uint64_t pattern, uint64_t arguments) {
    Printer printer = {.step = step, .lane = lane, .next_argument = arguments};
    Text text = {0};
    if (pattern) read_string(step, lane, pattern, MAX_PATTERN, &text);
    for (const char *at = text_string(&text); *at && !has_stopped(step->run);) {
        size_t plain = printer.argument_count < MAX_ARGUMENTS ? strcspn(at, "%") : strlen(at);
        text_append(&printer.out, at, plain);
        at = at[plain] ? convert(&printer, at + plain) : "";
    }
    TELL(step->run, printed, text_string(&printer.out), printer.out.length, false);
    step->run->steps += (text.length + printer.out.length) / BYTES_PER_STEP; // so that a loop of prints ends as soon
    text_free(&text);
    text_free(&printer.out);
    return pattern ? printer.argument_count : -1;
}
