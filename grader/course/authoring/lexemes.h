// Splits C or CUDA source into words, numbers and signs, closely enough to mutate it. Comments and #include lines give
// none.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { LEXEME_NONE, LEXEME_WORD, LEXEME_NUMBER, LEXEME_QUOTED, LEXEME_SIGN } LexemeKind;

typedef struct {
    LexemeKind kind;
    const char *start; // in the source
    int length, line;
} Lexeme;

// Returns the lexemes between two of LEXEME_NONE, so that each has a neighbour on both sides. The caller frees them.
Lexeme *lexemes_split(const char *source);
bool lexeme_is(const Lexeme *lexeme, const char *text);
// `list` has a space before and after each of its items.
bool lexeme_among(const Lexeme *lexeme, const char *list);
bool lexemes_equal(const Lexeme *first, const Lexeme *second);
// Returns the bracket that closes this one, or the final LEXEME_NONE.
const Lexeme *lexeme_closing(const Lexeme *opening);
