#!/usr/bin/env bash
# make transpose on a 10,000 x 1,000 table, there and back, on each back end that works here.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Each row is its number and one of 101 random tails, since awk is slower at printing numbers than the tool is.
awk 'BEGIN { for (i = 0; i < 101 * 999; i++) tail[i % 101] = tail[i % 101] "\t" int(rand() * 200000 - 100000) / 100
    for (row = 0; row < 10000; row++) print row tail[row % 101] }' >"$work/table"
echo "10,000 x 1,000 values: $(($(wc -c <"$work/table") >> 20)) MiB as text, 38 MiB as floats"
echo 1 >"$work/one"

for backend in virtual gpu; do
    transpose=(build/bin/warpbook-transpose --from solutions --backend "$backend")
    if ! said=$("${transpose[@]}" "$work/one" "$work/out" 2>&1); then # This also builds the kernel.
        [[ $said == *"does not work here"* ]] || { echo "$said"; exit 1; }
        echo "Skipped: ${said#warpbook: }"
        continue
    fi
    TIMEFORMAT="  %1R s, with %1U s of user CPU time"
    time "${transpose[@]}" "$work/table" "$work/out" | sed "s|$work/||"
    "${transpose[@]}" "$work/out" "$work/back" >/dev/null
    cmp "$work/table" "$work/back"
    echo "  Transposed again, it is the same file."
done
