#!/usr/bin/env bash
# A sample of the recorded programs under clang 19, whose IR and PTX differ from clang 14's.
# shellcheck source=grader/dev/tests/recorded.sh
. grader/dev/tests/recorded.sh

if ! command -v clang-19 >/dev/null || ! command -v llc-19 >/dev/null; then
    skip "clang 19" "it is not installed"
    exit 0
fi

export WARPBOOK_CLANG=clang-19
check_each prints_the_same "$cases"/programs/{old-style,structs-and-locals,wide-integers,half-precision}.cu
check_each prints_the_same "$cases"/programs/{group-collectives,fused-multiply-add}.cu
check_each counts_the_same "$cases"/counters/shared-patterns.cu
check_each is_named "$cases"/mistakes/{local-array-overrun,local-sum-sometimes-unset,host-reads-device-result}.cu
check_each is_named "$cases"/mistakes/{float4-fields-misaligned,read-before-async-copy}.cu
