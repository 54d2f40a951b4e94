#!/usr/bin/env bash
# The engine's checkers, on correct lookalikes and on mistakes. grader/dev/tests/engine/scenario.h explains the files.
. grader/dev/tests/lib.sh

# Prints, for a scenario, a line "LINE SEVERITY KIND: words" for each finding that its comments promise.
promised() {
    awk -v wanted="SCENARIO($2)" '
        /^ *\/\/ (error|warning) [a-z-]+: / { sub(/^ *\/\/ /, ""); found = found (NR + 1) " " $0 "\n" }
        /^SCENARIO/ { if ($1 == wanted) printf "%s", found; found = "" }' "$1"
}

# plays FILE SCENARIO [OPTION...]
plays() {
    local file=$1 scenario=$2 promises printed finding
    promises=$(promised "$file" "$scenario")
    printed=$("$warpbook" run --backend virtual --json "$scratch/report.json" "${@:3}" "$file" -- "$scenario" 2>&1) || true
    echo "$printed"
    same "$(jq -r '.findings[] | "\(.line) \(.severity) \(.kind)"' "$scratch/report.json")" "$(cut -d: -f1 <<<"$promises")"
    output=$printed
    while read -r finding; do says "${finding#*: }"; done <<<"$promises"
    [[ $promises =~ forever|deadlock|unsupported ]] || says "as expected"
}

play_all() {
    local file scenario
    for file in grader/dev/tests/engine/*.cu grader/dev/tests/engine/wrong/*.cu; do
        while read -r scenario; do
            check "$1${scenario//_/ }" plays "$file" "$scenario"
        done < <(sed -n 's/^SCENARIO(\([a-z0-9_]*\)).*/\1/p' "$file")
    done
}

# The optimized build may merge or drop what a warning is about, but must run right and raise no error.
runs_optimized() {
    exits 0 "$warpbook" run --backend virtual --profile "$1"
    says "as expected"
}

test_with() {
    play_all "$1"
    for file in grader/dev/tests/engine/*.cu; do check "$1${file##*/} optimized" runs_optimized "$file"; done
}

test_with ""
if command -v clang-19 >/dev/null; then
    WARPBOOK_CLANG=clang-19 test_with "clang 19: "
else
    skip "the scenarios with clang 19" "clang-19 is not installed"
fi
