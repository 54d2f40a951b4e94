#!/usr/bin/env bash
# clangd understands every starter, from what the build wrote and nothing else.
source grader/dev/tests/lib.sh

understands() {
    exits 0 clangd --check="$1" --check-lines=1 --log=error # The whole file is still parsed.
    same "$output" ""
}

for starter in $("$warpbook" list | cut -f 3); do check "clangd finds no error in $starter" understands "$starter"; done

check "clangd reads the grader as C" exits 0 clangd --check=grader/course/student/watch.c --check-lines=1

sees_real_errors() {
    local starter=$scratch/book/starter/00-first-kernel/subtract-images.cu
    "$warpbook" init "$scratch/book"
    understands "$starter"
    echo '__global__ void broken(int *out) { *out = threadIdx.w; }' >>"$starter"
    exits 3 clangd --check="$starter" --check-lines=1 --log=error
    says "no member named 'w'"
}
check "clangd still finds a real error" sees_real_errors

container_file_is_sound() {
    exits 0 jq -r .onCreateCommand .devcontainer/devcontainer.json
    says "make setup"
}
check "the dev container runs the set-up" container_file_is_sound
