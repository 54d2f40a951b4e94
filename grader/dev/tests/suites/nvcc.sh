#!/usr/bin/env bash
# Every starter and solution compiles with NVIDIA's compiler too. No card is needed.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

if ! command -v nvcc >/dev/null; then
    skip "compiling with nvcc" "it is not installed"
    exit 0
fi

shopt -s nullglob

# nvcc spends most of its time on its own headers, so all files share one run. Each lesson has a namespace, which holds its
# headers and a namespace for each file. The headers that all lessons share come first, outside those.
forget_macros_of() { sed -nE 's/^#define ([A-Za-z_0-9]+).*/#undef \1/p' "$@"; }

print_lesson() {
    local lesson=$1 number=0 file files=({starter,solutions}/"$1"/*.cu)
    echo "namespace lesson${lesson%%-*} {"
    grep -h '^#include "' "${files[@]}" | sort -u
    for file in "${files[@]}"; do
        printf 'namespace file%d {\n#include "%s"\n}\n' $((number++)) "$PWD/$file"
        forget_macros_of "$file"
    done
    echo "}"
    forget_macros_of /dev/null "lessons/$lesson"/{,*/}*.h
}

compile_together() {
    local lesson folder includes=() files=()
    for lesson; do
        for folder in "lessons/$lesson" "lessons/$lesson"/*/; do includes+=(-I "$folder"); done
        files+=({starter,solutions}/"$lesson"/*.cu "lessons/$lesson"/{,*/}*.h)
    done
    {
        grep -h '^#include <' "${files[@]}" | sort -u
        grep -ho '^#include "[^"]*"' "${files[@]}" | sort -u | grep -Ff <(printf '"%s"\n' lessons/include/* | sed 's|lessons/include/||')
        for lesson; do print_lesson "$lesson"; done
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

mapfile -t lessons < <(basename -a starter/*/)
# If that fails, each lesson is compiled alone: to tell which is at fault, or because two have headers of one name.
all_compile=false
! compile_together "${lessons[@]}" >/dev/null 2>&1 || all_compile=true
compiles() { $all_compile || compile_together "$1"; }
for lesson in "${lessons[@]}"; do check "nvcc compiles the starters and solutions of $lesson" compiles "$lesson"; done
check "lesson 3's nvcc line builds its program" builds_by_hand
