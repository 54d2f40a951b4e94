#include "gpu/compiler/cpp_tokens.h"
#include "base/memory.h"
#include "base/text.h"
#include <ctype.h>
#include <string.h>

enum { LONGEST_RAW_DELIMITER = 16 };

static size_t line_end_length(const char *at) { return at[0] == '\r' ? 1 + (at[1] == '\n') : at[0] == '\n'; }

// A backslash at the end of a line joins it to the next. Like clang, this allows blanks between the two.
static const char *past_splices(const char *at) {
    while (*at == '\\') {
        const char *end = at + 1 + strspn(at + 1, " \t");
        if (!line_end_length(end)) break;
        at = end + line_end_length(end);
    }
    return at;
}

static const char *next(const char *at) { return past_splices(at + 1); }
static bool ends_line(const char *at) { return !*at || line_end_length(at); }
static bool is_letter(char c) { return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c > 127; }

// Returns `at` itself unless a comment starts there.
static const char *past_comment(const char *at) {
    if (*at != '/') return at;
    if (*next(at) == '/') {
        while (!ends_line(at)) at = next(at);
    } else if (*next(at) == '*') {
        for (at = next(next(at)); *at; at = next(at))
            if (*at == '*' && *next(at) == '/') return next(at) + 1;
    }
    return at;
}

static const char *past_space(const char *at, bool *passed_line_end) {
    for (;;) {
        at = past_splices(at);
        const char *after = isspace((unsigned char)*at) ? at + 1 : past_comment(at);
        if (after == at) return at;
        *passed_line_end |= line_end_length(at) > 0;
        at = after;
    }
}

// A lone quote, as in `#error don't`, reaches only to the end of its line.
static const char *past_literal(const char *at) {
    char quote = *at;
    for (at = next(at); !ends_line(at) && *at != quote; at = next(at))
        if (*at == '\\' && !ends_line(next(at))) at = next(at);
    return at + (*at == quote);
}

// R"delimiter( ... )delimiter", from its first quote
static const char *past_raw_literal(const char *at) {
    size_t length = strcspn(at + 1, "( \t\r\n");
    if (length > LONGEST_RAW_DELIMITER || at[1 + length] != '(') return past_literal(at);
    OWNED char *closing = format(")%.*s\"", (int)length, at + 1);
    const char *end = strstr(at, closing);
    return end ? end + strlen(closing) : at + strlen(at);
}

static const char *past_word(const char *at) {
    while (is_letter(*next(at))) at = next(at);
    return at + 1;
}

// This takes in 1'000, 0.5f and 1e-3.
static const char *past_number(const char *at) {
    for (;; at = next(at)) {
        char c = *next(at);
        bool is_sign = (c == '+' || c == '-') && strchr("eEpP", *at);
        if (!is_letter(c) && c != '.' && !is_sign && !(c == '\'' && is_letter(*next(next(at))))) return at + 1;
    }
}

static CppToken read_token(const char *at) {
    static const char *const raw_prefixes[] = {"R\"", "LR\"", "uR\"", "UR\"", "u8R\""};
    if (!*at) return (CppToken){.kind = CPP_END, .start = at, .end = at};
    for (size_t i = 0; i < COUNT_OF(raw_prefixes); i++)
        if (starts_with(at, raw_prefixes[i]))
            return (CppToken){.kind = CPP_LITERAL, .start = at, .end = past_raw_literal(strchr(at, '"'))};
    if (*at == '"' || *at == '\'') return (CppToken){.kind = CPP_LITERAL, .start = at, .end = past_literal(at)};
    if (isdigit((unsigned char)*(*at == '.' ? next(at) : at)))
        return (CppToken){.kind = CPP_NUMBER, .start = at, .end = past_number(at)};
    if (is_letter(*at)) return (CppToken){.kind = CPP_WORD, .start = at, .end = past_word(at)};
    return (CppToken){.kind = CPP_MARK, .start = at, .end = at + 1};
}

CppToken *cpp_scan(const char *text) {
    CppToken *tokens = NULL;
    size_t count = 0;
    *APPEND(tokens, count) = (CppToken){.kind = CPP_END, .start = text, .end = text};
    const char *counted = text, *line_start = text;
    int line = 1;
    do {
        bool starts_line = count == 1;
        CppToken token = read_token(past_space(tokens[count - 1].end, &starts_line));
        for (; counted < token.start; counted++)
            if (line_end_length(counted) == 1) line++, line_start = counted + 1;
        token.line = line;
        token.column = (int)(token.start - line_start) + 1;
        token.starts_line = starts_line || token.kind == CPP_END;
        *APPEND(tokens, count) = token;
    } while (tokens[count - 1].kind != CPP_END);
    return tokens;
}

bool cpp_is(const CppToken *token, const char *spelling) {
    const char *at = token->start;
    for (; at < token->end && *at == *spelling; at = next(at)) spelling++;
    return at >= token->end && !*spelling;
}

const CppToken *cpp_find(const CppToken *tokens, const char *spelling) {
    for (const CppToken *token = tokens + 1; token->kind != CPP_END; token++)
        if (cpp_is(token, spelling)) return token;
    return NULL;
}

const CppToken *cpp_next_line(const CppToken *token) {
    do token++;
    while (!token->starts_line);
    return token;
}

char *cpp_spelling(const CppToken *token) {
    Text spelling = {0};
    text_append(&spelling, "", 0);
    for (const char *at = token->start; at < token->end; at = next(at)) text_append(&spelling, at, 1);
    return spelling.data;
}
