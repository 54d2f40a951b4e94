#!/usr/bin/env bash
# Correct programs print what a real card printed, count what it counted, and raise no finding.
# shellcheck source=grader/dev/tests/recorded.sh
. grader/dev/tests/recorded.sh

returns_the_same_codes() {
    local number=${1%.out}
    run_case "$cases/runtime/misuse.cu" -- "${number##*.}"
    [ "$status" -le 1 ]
    diff "$1" "$scratch/out"
}

check_each prints_the_same "$cases"/programs/*.cu
check_each counts_the_same "$cases"/counters/*.cu
check_each returns_the_same_codes "$cases"/runtime/misuse.*.out
# These two check their own results. `make bench` times them.
check_each runs_cleanly "$cases"/speed/*.cu
