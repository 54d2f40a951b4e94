#!/usr/bin/env bash
# Builds the fuzz targets, or those named, and runs each for FUZZ_SECONDS. Inputs and crashes are kept in build/fuzz.
set -eu
out=build/fuzz
[ $# -gt 0 ] || mapfile -t targets < <(basename -s .c grader/dev/fuzz/*.c)
for target in "$@" "${targets[@]}"; do
    make -s -f grader/build.mk -j"$(nproc)" O=$out CC="${WARPBOOK_CLANG:-clang}" "$out/bin/fuzz-$target" \
        CFLAGS="-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
    inputs=("$out/$target")
    [ ! -d "grader/dev/fuzz/$target-seeds" ] || inputs+=("grader/dev/fuzz/$target-seeds")
    mkdir -p "$out/$target"
    "$out/bin/fuzz-$target" -max_total_time="${FUZZ_SECONDS:-60}" -timeout=30 -artifact_prefix="$out/$target-" "${inputs[@]}"
done
