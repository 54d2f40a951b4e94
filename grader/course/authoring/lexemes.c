#include "course/authoring/lexemes.h"
#include "base/memory.h"
#include "base/text.h"
#include <ctype.h>
#include <string.h>

static const char *const long_signs[] = {"<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
                                         "++",  "--",  "->",  "::",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};

static bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_'; }

// The length of the space, comment or #include line at `at`, or 0.
static size_t gap_length(const char *at) {
    if (starts_with(at, "//") || starts_with(at, "#include")) return strcspn(at, "\n");
    if (!starts_with(at, "/*")) return isspace((unsigned char)*at) || *at == '\\';
    const char *end = strstr(at + 2, "*/");
    return end ? (size_t)(end + 2 - at) : strlen(at);
}

static Lexeme lexeme_at(const char *at) {
    Lexeme lexeme = {.kind = LEXEME_SIGN, .start = at, .length = 1};
    if (isdigit((unsigned char)*at)) {
        lexeme.kind = LEXEME_NUMBER;
        for (const char *next = at + 1;
             is_word_part(*next) || *next == '.' || (strchr("eEpP", next[-1]) && *next == '-'); next++)
            lexeme.length++;
    } else if (is_word_part(*at)) {
        lexeme.kind = LEXEME_WORD;
        while (is_word_part(at[lexeme.length])) lexeme.length++;
    } else if (*at == '"' || *at == '\'') {
        lexeme.kind = LEXEME_QUOTED;
        while (at[lexeme.length] && at[lexeme.length] != *at)
            lexeme.length += at[lexeme.length] == '\\' && at[lexeme.length + 1] ? 2 : 1;
        lexeme.length += at[lexeme.length] != '\0';
    }
    for (size_t i = COUNT_OF(long_signs); i-- > 0;)
        if (starts_with(at, long_signs[i])) lexeme.length = (int)strlen(long_signs[i]);
    return lexeme;
}

Lexeme *lexemes_split(const char *source) {
    Lexeme *lexemes = NULL;
    size_t count = 0;
    int line = 1;
    *APPEND(lexemes, count) = (Lexeme){.start = source};
    while (*source) {
        size_t length = gap_length(source);
        if (!length) {
            Lexeme lexeme = lexeme_at(source);
            lexeme.line = line;
            length = lexeme.length;
            *APPEND(lexemes, count) = lexeme;
        }
        while (length--) line += *source++ == '\n';
    }
    *APPEND(lexemes, count) = (Lexeme){.start = source};
    return lexemes;
}

bool lexeme_is(const Lexeme *lexeme, const char *text) {
    return (int)strlen(text) == lexeme->length && memcmp(lexeme->start, text, lexeme->length) == 0;
}

bool lexeme_among(const Lexeme *lexeme, const char *list) {
    OWNED char *item = format(" %.*s ", lexeme->length, lexeme->start);
    return strstr(list, item);
}

bool lexemes_equal(const Lexeme *first, const Lexeme *second) {
    return first->length == second->length && memcmp(first->start, second->start, first->length) == 0;
}

const Lexeme *lexeme_closing(const Lexeme *opening) {
    const Lexeme *lexeme = opening;
    for (int depth = 0; lexeme->kind != LEXEME_NONE; lexeme++) {
        depth += lexeme_among(lexeme, " ( [ { ") - lexeme_among(lexeme, " ) ] } ");
        if (depth == 0) break;
    }
    return lexeme;
}
