// Shows on standard error how many students are graded: a bar on a terminal, and a line each tenth in a log.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

typedef struct {
    size_t total;
    time_t start;
    bool on_terminal;
} ProgressBar;

ProgressBar progress_bar_start(size_t total);
void progress_bar_show(const ProgressBar *bar, size_t done);
void progress_bar_end(const ProgressBar *bar);
