#include "../judging.h"

enum { ROOM = 1 << 14 };

void judge(Trial *trial) {
    char *n = OUTPUT(trial, char, "n", ROOM);
    if (trial_has(trial, "largest")) trial_pass_int(trial, "base", -2); // as an unsigned long, which JSON cannot hold
    if (!run_with_gmp(trial)) return;

    mpz_t expected;
    mpz_init(expected);
    mpz_ui_pow_ui(expected, trial_int(trial, "base"), 1UL << trial_int(trial, "m"));
    mpz_add_ui(expected, expected, 1);
    const char *text = format("%.*s", ROOM, n);
    expect_next_number(trial, "n", &text, expected);
}
