// Tells clangd, and other editors that read a compilation database, how each starter is compiled.
#pragma once
#include <stdbool.h>

// Writes build/compile_commands.json in the workbook at `root`, unless it is up to date. On failure errno says why.
bool editor_prepare(const char *root);
