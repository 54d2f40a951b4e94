#!/usr/bin/env bash
# What a run and a call cost on the virtual GPU, in CPU time over all processes, beside starting a program that is empty.
set -eu
TIMEFORMAT='%3U %3S'

# cpu_seconds TIMES COMMAND...
cpu_seconds() { { time for ((i = 0; i < $1; i++)); do "${@:2}"; done; } 2>&1 | awk "{ print (\$1 + \$2) / $1 }"; }
calls() { build/bin/warpbook run --backend virtual grader/dev/bench/runtime/calls.cu -- "$@"; }

calls launch 1
empty=$(cpu_seconds 100 /bin/true)
run=$(cpu_seconds 100 calls launch 1)
awk "BEGIN { printf \"warpbook run, built already, one launch: %.1f ms, %.0f times /bin/true\n\", 1e3 * $run, $run / $empty }"
for kind in error copy launch; do
    awk "BEGIN { printf \"%-6s %5.1f microseconds a call\n\", \"$kind\", 1e6 * ($(cpu_seconds 1 calls $kind 50000) - $run) / 50000 }"
done
