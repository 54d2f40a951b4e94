// Floats as the cells of a table.
#pragma once
#include <stdbool.h>

enum { NUMBER_SIZE = 32 };

typedef enum { NUMBER_READ, NUMBER_ROUNDED, NUMBER_TOO_LARGE, NOT_A_NUMBER } Reading;

// Rewrites, in place, what spreadsheets dress a number in and can mean only one thing: a typographic minus, and the
// marks between thousands in 1,234.5 or 1.234,5, or no-break spaces there.
void number_make_plain(char *text);
// Reads all of `text`, which has a decimal point if any. NUMBER_ROUNDED means that a digit of it was lost.
Reading number_read(const char *text, float *value);
// Writes the fewest digits that read back as the same float.
void number_write(char text[NUMBER_SIZE], float value);
// Whether `text` starts as 1,234 does, where `mark` may part thousands as well as decimals.
bool number_may_have_thousands(const char *text, char mark);
