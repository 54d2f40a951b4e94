#include "course/authoring/mutants.h"
#include "base/memory.h"
#include "base/text.h"
#include "course/authoring/lexemes.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *from, *to;
} Replacement;

static const Replacement operators[] = {
    {"<", "<="},  {"<=", "<"}, {">", ">="}, {">=", ">"}, {"==", "!="}, {"!=", "=="}, {"+", "-"},
    {"-", "+"},   {"*", "+"},  {"/", "*"},  {"%", "/"},  {"<<", ">>"}, {">>", "<<"}, {"&&", "||"},
    {"||", "&&"}, {"&", "|"},  {"|", "&"},  {"+=", "="}, {"-=", "+="}, {"*=", "+="}, {"|=", "="}};

static const Replacement words[] = {
    {"true", "false"},       {"false", "true"},         {"min", "max"},     {"max", "min"}, {"blockDim", "gridDim"},
    {"gridDim", "blockDim"}, {"blockIdx", "threadIdx"}, {"double", "float"}};

static const char whole_types[] = " int unsigned long size_t int64_t uint64_t ";

typedef struct {
    const char *source;
    const Lexeme *lexemes;
    Mutants mutants;
} Mutator;

// Adds the mutant in which `text` stands for the lexemes from `first` to `last`.
static void replace(Mutator *mutator, const Lexeme *first, const Lexeme *last, const char *text) {
    const char *end = last->start + last->length;
    int length = (int)(end - first->start);
    if (last->line != first->line) return;
    *APPEND(mutator->mutants.items, mutator->mutants.count) =
        (Mutant){.line = first->line,
                 .change = *text ? format("`%.*s` to `%s`", length, first->start, text)
                                 : format("`%.*s` dropped", length, first->start),
                 .source = format("%.*s%s%s", (int)(first->start - mutator->source), mutator->source, text, end)};
}

static void replace_from_table(Mutator *mutator, const Lexeme *lexeme, const Replacement *table, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (lexeme_is(lexeme, table[i].from)) replace(mutator, lexeme, lexeme, table[i].to);
}

static bool ends_operand(const Lexeme *lexeme) {
    return lexeme->kind != LEXEME_SIGN || lexeme_among(lexeme, " ) ] ++ -- ");
}

// Spacing tells a product from a pointer, as in `float *p`.
static void change_operator(Mutator *mutator, const Lexeme *lexeme) {
    if (lexeme_is(lexeme, "!")) replace(mutator, lexeme, lexeme, "");
    if (lexeme->kind != LEXEME_SIGN || lexeme[-1].kind == LEXEME_NONE || !ends_operand(lexeme - 1)) return;
    if (!isspace((unsigned char)lexeme->start[-1]) == !isspace((unsigned char)lexeme->start[lexeme->length]))
        replace_from_table(mutator, lexeme, operators, COUNT_OF(operators));
}

static void change_constant(Mutator *mutator, const Lexeme *lexeme) {
    if (lexeme->kind != LEXEME_NUMBER) return;
    char *whole_end, *real_end;
    unsigned long long whole = strtoull(lexeme->start, &whole_end, 0);
    double real = strtod(lexeme->start, &real_end);
    const char *suffix = real_end > whole_end ? real_end : whole_end;
    int suffix_length = (int)(lexeme->start + lexeme->length - suffix);
    OWNED char *text = real_end > whole_end ? format("%#.9g%.*s", real ? 2 * real : 1, suffix_length, suffix)
                                            : format("%llu%.*s", whole == 1 ? 0 : whole + 1, suffix_length, suffix);
    replace(mutator, lexeme, lexeme, text);
}

static void swap_subscripts(Mutator *mutator, const Lexeme *lexeme) {
    if (!lexeme_is(lexeme, "[")) return;
    const Lexeme *middle = lexeme_closing(lexeme);
    if (middle->kind == LEXEME_NONE || !lexeme_is(middle + 1, "[")) return;
    const Lexeme *last = lexeme_closing(middle + 1);
    int first_length = (int)(middle[1].start - lexeme->start), second_length = (int)(last->start + 1 - middle[1].start);
    OWNED char *swapped = format("%.*s%.*s", second_length, middle[1].start, first_length, lexeme->start);
    if (last->kind != LEXEME_NONE && !starts_with(lexeme->start, swapped)) replace(mutator, lexeme, last, swapped);
}

static void swap_axis(Mutator *mutator, const Lexeme *lexeme) {
    if (lexeme_is(lexeme - 1, ".") && lexeme_among(lexeme, " x y ") && strstr(mutator->source, ".y"))
        replace(mutator, lexeme, lexeme, lexeme_is(lexeme, "x") ? "y" : "x");
}

// Takes one size for another that is declared beside it, as in `int rows, int columns`.
static void swap_size(Mutator *mutator, const Lexeme *lexeme) {
    if (lexeme->kind != LEXEME_WORD || lexeme_among(lexeme - 1, whole_types) || lexeme_among(lexeme - 1, " . -> "))
        return;
    for (const Lexeme *comma = lexeme; comma > mutator->lexemes + 2; comma--) {
        if (!lexeme_is(comma, ",") || !lexeme_among(comma - 2, whole_types) || !lexemes_equal(comma - 2, comma + 1))
            continue;
        const Lexeme *other = lexemes_equal(lexeme, comma - 1)   ? comma + 2
                              : lexemes_equal(lexeme, comma + 2) ? comma - 1
                                                                 : NULL;
        if (!other || other->kind != LEXEME_WORD) continue;
        OWNED char *name = format("%.*s", other->length, other->start);
        replace(mutator, lexeme, lexeme, name);
        return;
    }
}

static void drop_cast(Mutator *mutator, const Lexeme *lexeme) {
    if (!lexeme_is(lexeme, "(") || (lexeme[-1].kind == LEXEME_WORD && !lexeme_is(lexeme - 1, "return"))) return;
    const Lexeme *last = lexeme + 1;
    while (lexeme_among(last, whole_types) || lexeme_among(last, " float double ")) last++;
    if (last > lexeme + 1 && lexeme_is(last, ")")) replace(mutator, lexeme, last, "");
}

// Without a declaration, the file would not compile.
static bool starts_declaration(const Lexeme *lexeme) {
    if (lexeme->kind != LEXEME_WORD || lexeme_among(lexeme, " return else delete goto ")) return false;
    return lexeme[1].kind == LEXEME_WORD || lexeme_among(lexeme + 1, " * :: < ");
}

static void drop_statement(Mutator *mutator, const Lexeme *lexeme) {
    if (lexeme[-1].line == lexeme->line || !lexeme_among(lexeme - 1, " ; { } ") || starts_declaration(lexeme)) return;
    if (lexeme_among(lexeme, " } # else ")) return;
    const Lexeme *last = lexeme;
    while (last[1].line == lexeme->line) last++;
    if (lexeme_is(last, ";") && !lexeme_is(last + 1, "else")) replace(mutator, lexeme, last, "");
}

static void drop_guard(Mutator *mutator, const Lexeme *lexeme) {
    if (!lexeme_is(lexeme, "if") || !lexeme_is(lexeme + 1, "(")) return;
    const Lexeme *last = lexeme_closing(lexeme + 1);
    if (last->kind != LEXEME_NONE && !lexeme_among(last + 1, " return break continue goto "))
        replace(mutator, lexeme, last, "if (1)");
}

Mutants mutants_make(const char *source, const bool *lines) {
    static void (*const changes[])(Mutator *, const Lexeme *) = {
        change_operator, change_constant, swap_subscripts, swap_axis, swap_size, drop_cast, drop_statement, drop_guard};
    OWNED Lexeme *lexemes = lexemes_split(source);
    Mutator mutator = {.source = source, .lexemes = lexemes};
    for (const Lexeme *lexeme = lexemes + 1; lexeme->kind != LEXEME_NONE; lexeme++) {
        if (!lines[lexeme->line]) continue;
        for (size_t i = 0; i < COUNT_OF(changes); i++) changes[i](&mutator, lexeme);
        replace_from_table(&mutator, lexeme, words, COUNT_OF(words));
    }
    return mutator.mutants;
}

void mutants_free(Mutants *mutants) {
    for (size_t i = 0; i < mutants->count; i++) {
        free(mutants->items[i].change);
        free(mutants->items[i].source);
    }
    free(mutants->items);
    *mutants = (Mutants){0};
}
