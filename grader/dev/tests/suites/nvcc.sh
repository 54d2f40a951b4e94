#!/usr/bin/env bash
# Every starter and solution compiles with NVIDIA's compiler too. No card is needed.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

if ! command -v nvcc >/dev/null; then
    skip "compiling with nvcc" "it is not installed"
    exit 0
fi

# nvcc spends most of its time on its own headers, so a lesson's files share one run, each in a namespace of its own.
# The headers that they use come first, outside those namespaces.
compiles_together() {
    local lesson=$1 number=0 file folder includes=()
    shift
    for folder in "lessons/$lesson" "lessons/$lesson"/*/; do includes+=(-I "$folder"); done
    {
        grep -h '^#include <' "$@" "lessons/$lesson"/{,*/}*.h 2>/dev/null | sort -u
        grep -h '^#include "' "$@" | sort -u
        for file; do
            printf 'namespace file%d {\n#include "%s"\n}\n' $((number++)) "$PWD/$file"
            sed -nE 's/^#define ([A-Za-z_0-9]+).*/#undef \1/p' "$file"
        done
    } >"$scratch/together.cu"
    nvcc -arch=sm_75 -c -w -o "$scratch/together.o" -DOMPI_SKIP_MPICXX -I lessons/include "${includes[@]}" \
        -I "$(mpicc --showme:incdirs | cut -d' ' -f1)" "$scratch/together.cu"
}

builds_by_hand() {
    mkdir -p "$scratch/book/starter"
    ln -s "$PWD/lessons" "$scratch/book/lessons"
    ln -s "$PWD/solutions/03-error-checking" "$scratch/book/starter/03-error-checking"
    cd "$scratch/book"
    sh lessons/03-error-checking/examples/build-by-hand.sh
    exits 1 build/subtract
    says usage
}

for folder in starter/*/; do
    lesson=$(basename "$folder")
    check "nvcc compiles the starters and solutions of $lesson" compiles_together "$lesson" {starter,solutions}/"$lesson"/*.cu
done
check "lesson 3's nvcc line builds its program" builds_by_hand
