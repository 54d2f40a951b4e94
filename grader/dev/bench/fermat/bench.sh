#!/usr/bin/env bash
# Lesson 11: one squaring of a million decimal digits, on the GPU and by GMP; then whole tests, checked by mpz_powm.
source grader/dev/bench/card.sh
lesson=11-fermat-search
build_for_card search $lesson lessons/$lesson/program/search.cu solutions/$lesson/*.cu -lgmp &
build_for_card squaring $lesson grader/dev/bench/fermat/squaring.cu \
    solutions/$lesson/{residue-value,weighted-square,next-step}.cu -lgmp
wait $!
build/bench/squaring
for base in 824 826; do build/bench/search $base 10 --verify | grep -v 'to go'; [ "${PIPESTATUS[0]}" = 0 ]; done
