// The PTX lexer.
#include "gpu/ptx/lexer.h"
#include <stdlib.h>
#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$'; }

static const char *skip_blanks(const char *text) {
    for (;;) {
        while (*text == ' ' || (*text >= '\t' && *text <= '\r')) text++;
        if (text[0] == '/' && text[1] == '/') {
            text = strchrnul(text, '\n');
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : strchr(text, '\0');
        } else {
            return text;
        }
    }
}

static const char *word_end(const char *text, bool with_dots) {
    for (;;) {
        if (is_letter(*text) || is_digit(*text) || (with_dots && *text == '.')) text++;
        else if (text[0] == ':' && text[1] == ':') text += 2;
        else return text;
    }
}

static const char *string_end(const char *text) {
    while (*text && *text != '"' && *text != '\n') text += text[0] == '\\' && text[1] ? 2 : 1;
    return *text == '"' ? text + 1 : text;
}

static const char *read_number(const char *text, Token *token) {
    char *end, base = text[0] == '0' ? text[1] | 32 : 0;
    if (base == 'f' || base == 'd') {
        token->kind = base == 'f' ? TOKEN_FLOAT : TOKEN_DOUBLE;
        token->bits = strtoull(text + 2, &end, 16);
        return end;
    }
    token->kind = TOKEN_INTEGER;
    token->bits = base == 'b' ? strtoull(text + 2, &end, 2) : strtoull(text, &end, 0);
    if (*end != '.' && (*end | 32) != 'e') return end + (*end == 'U');
    double value = strtod(text, &end);
    token->kind = TOKEN_DOUBLE;
    memcpy(&token->bits, &value, sizeof value);
    return end;
}

Token token_at(const char *text) {
    text = skip_blanks(text);
    Token token = {.kind = TOKEN_SIGN, .start = text};
    const char *end = text + 1;
    if (!*text) {
        token.kind = TOKEN_END;
        end = text;
    } else if (is_digit(*text)) {
        end = read_number(text, &token);
    } else if (is_letter(*text) || *text == '%') {
        token.kind = TOKEN_WORD;
        end = word_end(text + 1, true);
    } else if (*text == '.') {
        token.kind = TOKEN_DIRECTIVE;
        end = word_end(text + 1, false);
    } else if (*text == '"') {
        token.kind = TOKEN_STRING;
        end = string_end(text + 1);
    }
    token.length = end - text;
    return token;
}

bool token_is(const Token *token, const char *spelling) {
    return *token->start == *spelling && !strncmp(token->start, spelling, token->length) && !spelling[token->length];
}
