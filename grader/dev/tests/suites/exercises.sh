#!/usr/bin/env bash
# Every exercise's starter, solution, other answers and wrong answers, on the virtual GPU and on a card if there is one.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

check_on() {
    "$warpbook" check --backend "$1" >"$scratch/log" 2>&1
    local status=$?
    grep -vE '^[0-9]+ held, |^       ' "$scratch/log"
    [ "$status" -le 1 ] || echo "FAIL warpbook check --backend $1 could not run"
}

check_on virtual
if nvidia-smi -L >/dev/null 2>&1 && command -v nvcc >/dev/null; then
    check_on gpu
else
    skip "the exercises on a real GPU" "there is no card, or no nvcc"
fi
