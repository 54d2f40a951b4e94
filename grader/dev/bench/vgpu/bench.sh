#!/usr/bin/env bash
# The virtual GPU with all checks on, on one core: its speed beside plain C, and how its time and memory grow with the data.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cases=grader/dev/tests/cases/speed
one_core=(taskset -c "$(taskset -cp $$ | grep -oE '[0-9]+$')")
run=("${one_core[@]}" build/bin/warpbook run --backend virtual)

best_of() { for _ in $(seq "$1"); do "${@:2}"; done | sort -n | head -n 1; }

"${CC:-cc}" -O2 "$cases/baseline.c" -o "$scratch/baseline"
for name in matmul transpose; do
    echo "$name $(best_of 5 "${run[@]}" "$cases/$name.cu") $(best_of 5 "${one_core[@]}" "$scratch/baseline" "$name")" |
        awk '{ printf "%-10s %6.1f ms, plain C %5.1f ms: %4.1f times\n", $1, 1000 * $2, 1000 * $3, $2 / $3 }'
done

[ -x /usr/bin/time ] || { echo "skipped: growth with the data, which needs GNU time"; exit 0; }
# Prints seconds, bytes of device memory, and the largest process's peak in KiB.
measure() {
    local result
    result=$(/usr/bin/time -f %M -o "$scratch/peak" "${run[@]}" grader/dev/bench/vgpu/workloads.cu -- "$@")
    echo "$result $(cat "$scratch/peak")"
}

measure stencil 256 >/dev/null # The compiler's memory is not the virtual GPU's.
printf '\n%-10s %22s %22s %26s\n' "" "ns an element" "peak MiB" "peak, in device memories"
printf '%-10s %11s%11s %11s%11s\n' elements 2M 20M 2M 20M
for name in stencil bytes scattered histogram reduction divergent; do
    echo "$name $(best_of 3 measure "$name" 2000000) $(best_of 2 measure "$name" 20000000)" |
        awk '{ printf "%-10s %11.1f%11.1f %11d%11d %26.1f\n", $1, $2 * 500, $5 * 50, $4 / 1024, $7 / 1024, $7 * 1024 / $6 }'
done
