#!/usr/bin/env bash
# From an edit to a verdict, beside nvcc building a program of one kernel. Each figure is the median of three.
set -eu
command -v nvcc >/dev/null || { echo "skipped: nvcc, which it is measured against, is not installed"; exit 0; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r solutions/. "$scratch"

median_milliseconds() {
    local start
    "$@" >/dev/null
    for _ in 1 2 3; do
        start=$(date +%s%N)
        "$@" >/dev/null
        echo $((($(date +%s%N) - start) / 1000000))
    done | sort -n | sed -n 2p
}

build_with_nvcc() { nvcc -Ilessons/include -o "$scratch/squares" lessons/00-first-kernel/examples/squares.cu; }
grade() { make "lesson$((10#${1%%-*}))" "EX=${1#*/}" "FROM=$scratch" BACKEND=virtual; }
edit_and_grade() {
    echo "int edit_$RANDOM$RANDOM;" >>"$scratch/$1.cu"
    grade "$1"
}

nvcc_time=$(median_milliseconds build_with_nvcc)
printf '%-44s %5d ms\n' "nvcc, one kernel" "$nvcc_time"
for answer in solutions/*/*.cu; do
    exercise=${answer#solutions/}
    exercise=${exercise%.cu}
    edited=$(median_milliseconds edit_and_grade "$exercise")
    printf '%-44s %5d ms  %s of nvcc; %d ms with no edit\n' "$exercise" "$edited" \
        "$(awk "BEGIN { printf \"%.2f\", $edited / $nvcc_time }")" "$(median_milliseconds grade "$exercise")"
done
