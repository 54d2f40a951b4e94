#!/usr/bin/env bash
# Runs every benchmark, one at a time, or those named. A benchmark is a folder here with a bench.sh.
set -u
status=0
names=("$@")
[ $# -gt 0 ] || mapfile -t names < <(dirname grader/dev/bench/*/bench.sh | xargs -n 1 basename)
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    bash "grader/dev/bench/$name/bench.sh" || status=1
done
exit "$status"
