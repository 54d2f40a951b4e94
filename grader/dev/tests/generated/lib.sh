# shellcheck shell=bash
# Generated functions must give the same bits on the virtual GPU as when the host compiler builds them.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh
generated=grader/dev/tests/generated

# generate FOLDER SEED COUNT [HOST FLAG]...: writes the functions, and the host's results. A count of 0 is one for each idiom.
# IDIOMS may name another file of them.
generate() {
    mkdir -p "$1"
    awk -v seed="$2" -v count="$3" -f $generated/generate.awk "${IDIOMS:-$generated/idioms.txt}" >"$1/functions.h"
    "${CXX:-c++}" -std=gnu++17 -w -Wno-psabi -ffp-contract=off -frounding-math -fno-strict-aliasing "${@:4}" -I"$1" -x c++ $generated/compare.cu \
        -o "$1/host" && "$1/host" "$1/expected" "$2"
}

# agrees FOLDER [OPTION]...: prints each function that differs. Infinities are meant, and so is odd-looking code.
agrees() {
    local status=0
    "$warpbook" run --backend virtual --json "$1/report" "${@:2}" -I"$1" $generated/compare.cu -- "$1/expected" \
        >"$1/out" 2>"$1/messages" || status=$?
    jq -r '.findings[] | select(.kind | IN("not-finite", "suspicious") | not) | "\(.file):\(.line): \(.kind): \(.message)"' \
        "$1/report" | tee "$1/findings"
    awk 'NR == FNR { text[$1] = $0; next } /^FUNCTION/ { print; print text[$1] }' "$1/functions.h" "$1/out"
    [ "$status" = 0 ] && [ ! -s "$1/findings" ] && grep -qE '^([0-9]+) of \1 functions agree' "$1/out"
}
