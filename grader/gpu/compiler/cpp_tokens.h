// Splits C++ source into tokens, before preprocessing. Comments and spliced line ends count as space, and lines may
// end in LF, CRLF or CR. Each mark is a token of its own, so <<< is three tokens that touch.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum { CPP_END, CPP_WORD, CPP_NUMBER, CPP_LITERAL, CPP_MARK } CppKind; // a literal is in either kind of quotes

typedef struct {
    CppKind kind;
    const char *start, *end; // in the scanned text
    int line, column;        // from 1; a column is a byte, as in clang's messages
    bool starts_line;        // a directive ends before the next such token
} CppToken;

// Returns an array, which the caller frees. Its last token is a CPP_END, and so is its first: a reader can step either
// way until it meets one.
CppToken *cpp_scan(const char *text);
bool cpp_is(const CppToken *token, const char *spelling);
// Returns the first token of `tokens` that is spelled so, or NULL.
const CppToken *cpp_find(const CppToken *tokens, const char *spelling);
// Returns the first token of the next line, which may be the last CPP_END.
const CppToken *cpp_next_line(const CppToken *token);
// The caller frees this.
char *cpp_spelling(const CppToken *token);
