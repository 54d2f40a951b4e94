#!/usr/bin/env bash
# One seed's share of `make compare`: a function for each idiom, and those that once went wrong, in both builds.
# shellcheck source=grader/dev/tests/generated/lib.sh
. grader/dev/tests/generated/lib.sh

# In a folder that stays, so that a second run compiles nothing for the device.
folder=build/tests/generated
check "the host compiler builds and runs the generated functions" generate $folder 1 0
check "the checked build gives the host's bits" agrees $folder
check "the optimized build gives the host's bits" agrees $folder --profile

notices_a_wrong_bit() {
    cp $folder/expected "$scratch/expected"
    printf '\1' | dd of="$scratch/expected" bs=1 seek=$(($(wc -c <$folder/expected) - 1)) conv=notrunc status=none
    cmp -s $folder/expected "$scratch/expected" && return 1
    exits 1 "$warpbook" run --backend virtual -I$folder $generated/compare.cu -- "$scratch/expected"
    says "in row 255"
}
check "one wrong bit would be noticed" notices_a_wrong_bit
