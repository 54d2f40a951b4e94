#!/usr/bin/env bash
# run.sh [SEED]...: compares 800 generated functions for each seed, under each clang in $CLANGS, or else the usual one.
# The host's build has UBSan, which proves that the functions are well defined. A failing seed's files stay in build/compare.
# shellcheck source=grader/dev/tests/generated/lib.sh
. grader/dev/tests/generated/lib.sh
set -o pipefail
[ $# -gt 0 ] || set -- {1..10}
read -ra clangs <<<"${CLANGS:-${WARPBOOK_CLANG:-usual}}"

compare() {
    local folder=build/compare/$1 clang
    check "seed $1: the host" generate "$folder" "$1" 800 -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all
    for clang in "${clangs[@]}"; do
        export WARPBOOK_CLANG=${clang#usual}
        check "seed $1: $clang, checked" agrees "$folder"
        check "seed $1: $clang, optimized" agrees "$folder" --profile
    done
}

status=0
for seed; do
    [[ $seed =~ ^[0-9]{1,9}$ ]] || { echo "A seed is a whole number, not $seed." >&2; exit 2; }
    compare "$seed" | tee "$scratch/log"
    if grep -q '^FAIL' "$scratch/log"; then status=1; else rm -rf "build/compare/$seed"; fi
done
exit $status
