#include "gpu/compiler/ir_tokens.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static const char *past_space(const char *at, const char *end) {
    for (bool in_comment = false; at < end; at++) {
        in_comment = *at == ';' || (in_comment && *at != '\n');
        if (!in_comment && !isspace((unsigned char)*at)) break;
    }
    return at;
}

// A string has no escaped quote: LLVM writes one as \22.
static const char *past_token(const char *start, const char *end) {
    const char *at = start + is_one_of(*start, "%@!#$");
    if (at < end && *at == '"') {
        const char *closing = memchr(at + 1, '"', end - at - 1);
        return closing ? closing + 1 : end;
    }
    while (at < end && (isalnum((unsigned char)*at) || is_one_of(*at, "_.$-+"))) at++;
    return at > start ? at : start + 1;
}

Span ir_take_token(Span *rest) {
    const char *start = past_space(rest->start, rest->end);
    rest->start = start < rest->end ? past_token(start, rest->end) : start;
    return (Span){start, rest->start};
}

Span ir_take(Span *rest) {
    Span first = ir_take_token(rest), token = first;
    for (int depth = 0; !ir_is_empty(token); token = ir_take_token(rest)) {
        depth += is_one_of(*token.start, "([{<") - is_one_of(*token.start, ")]}>");
        if (depth <= 0) break;
    }
    return (Span){first.start, token.end};
}

Span ir_take_item(Span *rest) {
    const char *start = past_space(rest->start, rest->end);
    Span item = {start, start};
    for (Span term; !ir_is_empty(term = ir_take(rest)) && !ir_is(term, ",");) item.end = term.end;
    return item;
}

// type = term { "*" | "addrspace" | "(" ... ")" }
Span ir_take_type(Span *rest) {
    Span type = ir_take(rest);
    for (;;) {
        Span ahead = *rest, term = ir_take(&ahead);
        if (!ir_is(term, "*") && !ir_is(term, "addrspace") && !ir_starts(term, "(")) return type;
        type.end = term.end;
        *rest = ahead;
    }
}

bool ir_skip(Span *rest, const char *word) {
    Span ahead = *rest;
    if (!ir_is(ir_take_token(&ahead), word)) return false;
    *rest = ahead;
    return true;
}

bool ir_is_empty(Span span) { return span.start == span.end; }

bool ir_is(Span span, const char *word) { return ir_same(span, (Span){word, word + strlen(word)}); }

bool ir_same(Span first, Span second) {
    size_t length = first.end - first.start;
    return length == (size_t)(second.end - second.start) && (!length || !memcmp(first.start, second.start, length));
}

bool ir_starts(Span token, const char *prefix) {
    size_t length = strlen(prefix);
    return (size_t)(token.end - token.start) >= length && memcmp(token.start, prefix, length) == 0;
}

Span ir_inside(Span term) { return term.end - term.start < 2 ? (Span){0} : (Span){term.start + 1, term.end - 1}; }

Span ir_last(Span terms) {
    Span last = {0};
    for (Span term; !ir_is_empty(term = ir_take(&terms));) last = term;
    return last;
}

Span ir_find(Span terms, const char *word) {
    Span term;
    do term = ir_take(&terms);
    while (!ir_is_empty(term) && !ir_is(term, word));
    return term;
}

Span ir_after(Span terms, const char *word) {
    terms.start = ir_find(terms, word).end;
    return ir_take(&terms);
}

bool ir_has(Span terms, const char *word) { return !ir_is_empty(ir_find(terms, word)); }

long ir_number(Span token) { return ir_is_empty(token) ? 0 : strtol(token.start, NULL, 10); }
