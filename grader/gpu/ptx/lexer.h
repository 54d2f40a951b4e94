// Splits PTX text into tokens, one at a time. The text must end in a NUL, and tokens point into it.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TOKEN_END,
    TOKEN_WORD,      // a name, or an opcode with its modifiers: %r1, %tid.x, ld.global.f32
    TOKEN_DIRECTIVE, // .reg, .b32
    TOKEN_INTEGER,
    TOKEN_FLOAT,  // 0f3F800000
    TOKEN_DOUBLE, // 0d3FF0000000000000, 1.0
    TOKEN_STRING, // with its quotes
    TOKEN_SIGN,   // any other single character
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
    uint64_t bits; // of a number
} Token;

// Returns the first token at or after `text`.
Token token_at(const char *text);
bool token_is(const Token *token, const char *spelling);
