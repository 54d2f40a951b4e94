#include "digits.h"
#include "judging.h"
#include <string.h>

// Makes up the images, unless they are the size of the digits, and writes them out as the case says.
static void write_table(Trial *trial, float *images, int *labels, int rows, int pixels) {
    const float *digits = digits_table();
    Text file = {0};
    for (int row = 0; row < rows; row++) {
        float *image = images + row * pixels;
        if (pixels == DIGIT_PIXELS) memcpy(image, digits + row * DIGITS_COLUMNS, pixels * sizeof *image);
        else random_eighths(trial, image, pixels);
        labels[row] = pixels == DIGIT_PIXELS ? digits[row * DIGITS_COLUMNS + pixels] : random_between(trial, 0, 39);
        if (row > 0) text_add(&file, trial_has(trial, "crlf") ? "\r\n" : "\n");
        for (int p = 0; p < pixels; p++) text_add(&file, "%g,", image[p]);
        text_add(&file, "%d", labels[row]);
    }
    if (trial_has(trial, "ends_with")) text_add(&file, "\n%s", trial_text(trial, "ends_with"));
    else if (trial_has(trial, "ended")) text_add(&file, "\r\n");
    else if (rows > 0 && !trial_has(trial, "crlf")) text_add(&file, "\n");
    if (!trial_has(trial, "absent")) trial_file(trial, "images.csv", text_string(&file));
}

void judge(Trial *trial) {
    int rows = trial_int(trial, "rows"), pixels = trial_int(trial, "pixels"), most = trial_int(trial, "most");
    float *images = OUTPUT(trial, float, "images", most *pixels, .columns = pixels);
    float *expected_images = PRIVATE(float, (rows + most) * pixels);
    int *labels = OUTPUT(trial, int, "labels", most), *expected_labels = PRIVATE(int, rows + most);
    write_table(trial, expected_images, expected_labels, rows, pixels);
    if (!trial_run(trial)) return;

    bool cut = trial_has(trial, "ends_with") && rows < most;
    int count = cut || trial_has(trial, "absent") ? -1 : rows < most ? rows : most;
    if (!expect_int(trial, "What read_images returned", trial_result(trial, "count"), count)) return;
    if (trial_result(trial, "left_open"))
        trial_fail(trial, "leak",
                   "The file is still open when read_images returns %d.\nCall fclose on every path. A process may have "
                   "only so many files open.",
                   count);
    if (count < 0) return;
    // The room that is left over may hold anything.
    memset(images + count * pixels, 0, (most - count) * pixels * sizeof *images);
    memset(labels + count, 0, (most - count) * sizeof *labels);
    if (expect_array(trial, images, expected_images, 0)) expect_array(trial, labels, expected_labels, 0);
}
