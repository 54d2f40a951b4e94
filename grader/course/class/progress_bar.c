#include "course/class/progress_bar.h"
#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 30, LINES_IN_A_LOG = 10 };

ProgressBar progress_bar_start(size_t total) {
    ProgressBar bar = {.total = total, .start = time(NULL), .on_terminal = isatty(STDERR_FILENO)};
    if (bar.on_terminal) progress_bar_show(&bar, 0);
    return bar;
}

void progress_bar_show(const ProgressBar *bar, size_t done) {
    bool new_tenth = done * LINES_IN_A_LOG / bar->total != (done - 1) * LINES_IN_A_LOG / bar->total;
    if (!bar->on_terminal && (!new_tenth || bar->total < 2 * LINES_IN_A_LOG)) return;
    fputs(bar->on_terminal ? "\r\033[K[" : "[", stderr);
    for (size_t i = 0; i < WIDTH; i++) fputc(i < done * WIDTH / bar->total ? '#' : '.', stderr);
    fprintf(stderr, "] %zu of %zu students", done, bar->total);
    size_t left = done ? (time(NULL) - bar->start) * (bar->total - done) / done : 0;
    if (left) fprintf(stderr, ", about %zu:%02zu to go", left / 60, left % 60);
    if (!bar->on_terminal) fputc('\n', stderr);
}

void progress_bar_end(const ProgressBar *bar) {
    if (bar->on_terminal) fputs("\r\033[K", stderr);
}
