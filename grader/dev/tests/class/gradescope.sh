#!/usr/bin/env bash
# gradescope.sh ROOT [LESSON]: runs an autograder zip's own scripts in a clean system, laid out as Gradescope does.
# Run it as root from the project's root. ROOT is a minimal Debian, which debootstrap makes if it is not there, and
# which is left unchanged. It takes minutes and the package mirror, so `make test` leaves it out.
if [ -z "${OWN_MOUNTS-}" ]; then
    [ -n "${1-}" ] || { echo "usage: $0 ROOT [LESSON]" >&2; exit 2; }
    [ -d "$1" ] || debootstrap --variant=minbase stable "$1" || exit
    OWN_MOUNTS=yes exec unshare --mount --pid --fork --mount-proc bash "$0" "$@"
fi
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh
trap 'umount -R "$root"; rm -rf --one-file-system "$scratch"' EXIT
root=$scratch/root number=${2:-3}
lesson=$(basename "lessons/$(printf %02d "$number")"-*)
limit_mb=768

mkdir "$root" "$scratch"/{changes,work}
mount -t overlay none -o "lowerdir=$1,upperdir=$scratch/changes,workdir=$scratch/work" "$root" || exit
mount -t proc none "$root/proc"
mount -t sysfs -o ro none "$root/sys"
mount -t tmpfs none "$root/dev"
for device in null zero full random urandom; do cp -a /dev/$device "$root/dev"; done
ln -s /proc/self/fd "$root/dev/fd"

# A chroot allows no namespaces, just as a container may not.
inside() { env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" "$@"; }

# Runs a command, and prints the most that this namespace's processes held in memory together, in MB.
peak_mb() {
    "$@" >"$scratch/log" 2>&1 &
    local job=$! peak=0 now
    while kill -0 $job 2>/dev/null; do
        now=$(cat /proc/[0-9]*/statm 2>/dev/null | awk '{ pages += $2 } END { print int(pages / 256) }')
        [ "$now" -le "$peak" ] || peak=$now
        sleep 0.05
    done
    wait $job || cat "$scratch/log" >&2
    echo "$peak"
}

builds_the_image() {
    "$warpbook" gradescope "$scratch/autograder.zip" --lesson "$number"
    mkdir -p "$root"/autograder/{source,submission,results}
    bsdtar -xf "$scratch/autograder.zip" -C "$root/autograder/source"
    cp "$root/autograder/source/run_autograder" "$root/autograder"
    inside bash /autograder/source/setup.sh
}

# grades FOLDER TEST: TEST is about results.json, for jq.
grades() {
    local peak start=$SECONDS
    rm -f "$root"/autograder/submission/*
    cp "$1"/*.cu "$root/autograder/submission"
    peak=$(peak_mb inside /autograder/run_autograder)
    echo "    ${1#"$scratch"/}: $peak MB at most, in $((SECONDS - start)) s. $(grep -o 'Isolation.*' "$scratch/log")" >>"$scratch/figures"
    jq -e "$2" "$root/autograder/results/results.json" || { cat "$root/autograder/results/results.json"; return 1; }
    [ "$peak" -lt $limit_mb ]
}

full_marks='.score > 0 and .score == ([.tests[].max_score] | add) and all(.tests[]; .status == "passed")'

# Each answer takes memory as fast as it can, up to well past Gradescope's limit.
stops_a_memory_hog() {
    mkdir "$scratch/hog"
    for file in "solutions/$lesson"/*.cu; do
        cat "$file" - >"$scratch/hog/${file##*/}" <<'END'
#include <stdlib.h>
#include <string.h>
__attribute__((constructor)) static void hog(void) {
    for (int i = 0; i < 1000; i++) memset(malloc(1 << 20), 1, 1 << 20);
}
END
    done
    grades "$scratch/hog" '.score == 0 and all(.tests[]; .output | test("memory-limit"))'
}

grades_as_another_user_alone() {
    sed -i 's/--backend virtual/& --sandbox user/' "$root/autograder/run_autograder"
    grades "solutions/$lesson" "$full_marks"
}

gives_no_score_when_broken() {
    rm "$root/opt/warpbook/build/lib/warpbook/harness.o"
    grades "solutions/$lesson" 'has("score") == false and (.output | test("The grader failed"))'
}

{
    check "setup.sh builds the image" builds_the_image
    check "the solutions get full marks" grades "solutions/$lesson" "$full_marks"
    check "the starters get none" grades "starter/$lesson" '.score == 0 and all(.tests[]; .output | test("To repeat it"))'
    check "a memory hog is stopped in time" stops_a_memory_hog
    check "another user alone is enough" grades_as_another_user_alone
    check "a broken image gives no score" gives_no_score_when_broken
} | tee "$scratch/report"
cat "$scratch/figures"
! grep -q '^FAIL' "$scratch/report"
