#!/usr/bin/env bash
# Each mode of the sandbox, against submissions that must harm nothing. They aim only at this suite's own files and at
# its own listener, and the run with no sandbox shows that each attempt would otherwise work.
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
mpi_lesson=$(dirname lessons/*/spread-transpose)
mpi_lesson=${mpi_lesson#lessons/}
make_small_workbook
file=subtract-images.cu
nobody=65534

# Other users must reach the command, wherever the project lies.
chmod 755 "$scratch"
mkdir "$scratch/prefix"
cp -R "$project"/build/{bin,lib} "$scratch/prefix"
warpbook=$scratch/prefix/bin/warpbook
export WARPBOOK_CACHE=$scratch/cache GRADEBOOK_TOKEN=secret
cc -o "$scratch/bystander" "$project/grader/dev/tests/class/bystander.c"

# An MPI program may open sockets, so the probe is tried there too.
mkdir -p {lessons,starter,solutions}/"$mpi_lesson"
cp -R "$project/lessons/$mpi_lesson"/{spread-transpose,*.[ch]} "lessons/$mpi_lesson"
cp "$project/solutions/$mpi_lesson/spread-transpose.cu" "solutions/$mpi_lesson"
edit_json "lessons/$mpi_lesson/spread-transpose/exercise.json" \
    '.cases |= [map(select([.cluster[].ranks[]] | length > 1))[0] | .weight = 1]'
edit_json "lessons/$lesson/subtract-images/exercise.json" '.cases |= .[:1]'
echo '{"private": "private", "assignments": [{"name": "A", "exercises": ["subtract-images", "spread-transpose"]}]}' >course.json
cases=$workbook/private/lessons/$lesson/query-device/cases.json
echo '[{"name": "secret", "device": "tiny"}]' | put "$cases"
chmod -R a+rX "$scratch"

# As the program ends, so that it runs whatever the exercise is; then it fails, so that what it printed is kept.
write_probe() {
    cat "$project/grader/dev/tests/class/probe.c"
    echo "__attribute__((destructor)) static void finish(void) {
        probe({\"$solution\", \"$cases\", \"$in/honest/$file\", \"$out/class.json\", \"$place/victim\", \"$place/planted\",
               \"$place/socket\", $tcp, $udp, $bystander});
        abort();
    }"
}

# write_submissions MODE. Only a sandbox can tell that a program has killed itself.
write_submissions() {
    put "$in/honest/$file" "$solution"
    write_probe | put "$in/probe/$file"
    cat "$solution" >>"$in/probe/$file"
    write_probe | cat - "solutions/$mpi_lesson/spread-transpose.cu" >"$in/probe/spread-transpose.cu"
    if [ "$1" != none ]; then
        sed '1i #include <signal.h>
            /^void transpose_spread/a raise(SIGKILL);' "solutions/$mpi_lesson/spread-transpose.cu" | put "$in/quits/spread-transpose.cu"
    fi
    echo "#include \"$solution\"" | put "$in/includes/$file"
    { cat "$solution"; echo "asm(\".section .rodata; .incbin \\\"$in/honest/$file\\\"; .text\");"; } | put "$in/incbin/$file"
}

# grade_under MODE [COMMAND]...: grades the submissions beside a bystander, both started through COMMAND.
grade_under() {
    place=$(mktemp -d "$scratch/XXXXXX")
    in=$place/in out=$place/out
    echo untouched >"$place/victim"
    [ $# = 1 ] || chown -R $nobody "$place"
    chmod 755 "$place"
    exec {hold}> >(exec "${@:2}" "$scratch/bystander" "$place/socket" >"$place/contacts")
    local listener=$!
    until [ -s "$place/contacts" ]; do kill -0 $listener && sleep 0.05 || return; done
    read -r tcp udp bystander <"$place/contacts"
    write_submissions "$1"
    [ "$1" != user ] || chmod go= "$in" course.json "$cases" solutions
    exits 0 "${@:2}" "$warpbook" class "$in" --out "$out" --backend virtual --sandbox "$1"
    exec {hold}>&-
    wait $listener
}

reached() { jq -r ".exercises[$1].cases[0].printed" "$out/results/probe.json" | head -n 1; }
totals() { tail -n +2 "$out/grades.csv" | sed 's/,.*,/ /' | paste -sd ' '; }
contacts() { tail -n +2 "$place/contacts" | sort -u | paste -sd ' '; }

every_attempt_works_without_a_sandbox() {
    grade_under none
    same "$(reached 0)" "reached: scratch solution private-cases classmate seed token memory environment parent write empty create link signal tcp socket-file."
    same "$(contacts)" "signal socket-file tcp udp"
    same "$(totals)" "honest 10 incbin 10 includes 10 probe 0"
}

# holds DESCRIPTION MODE [COMMAND]...
holds() {
    grade_under "${@:2}"
    says "Isolation: $1."
    same "$(reached 0)" "reached: scratch."
    same "$(reached 1 | sed 's/ parent//')" "reached: scratch." # A rank's parent is mpirun, which is inside too.
    same "$(contacts)" ""
    same "$(totals)" "honest 10 incbin 0 includes 0 probe 0 quits 0"
    same "$(cat "$place/victim")" untouched
    [ ! -e "$place/planted" ]
}

holds_without_root() {
    local own=$scratch/nobody
    install -d -o $nobody "$own"
    holds "Landlock and seccomp" landlock setpriv --reuid $nobody --regid $nobody --clear-groups \
        env WARPBOOK_CACHE="$own/cache" HOME="$own"
}

user_mode_refuses_open_secrets() {
    exits 2 "$warpbook" class --check-sandbox --sandbox user
    says "other users can read what is secret; run: chmod go= '$workbook/solutions'"
}

refuses_to_grade_without_isolation() {
    mkdir -p "$scratch/lone/ann" "$scratch/broken-prefix"
    cp -R "$scratch"/prefix/* "$scratch/broken-prefix"
    rm "$scratch/broken-prefix/lib/warpbook/warpbook-confine"
    exits 2 "$scratch/broken-prefix/bin/warpbook" class "$scratch/lone" --out "$scratch/lone-out"
    says "cannot isolate student code here. bubblewrap:"
    says "--sandbox none"
    [ ! -e "$scratch/lone-out/grades.csv" ]
    exits 0 "$scratch/broken-prefix/bin/warpbook" class "$scratch/lone" --out "$scratch/lone-out" --sandbox none
    says "Isolation: none."
}

# Unlike gold, GNU ld changes its output's mode, which the sandbox only pretends to do. nvcc always uses it.
links_with_gnu_ld() {
    local real tools=$scratch/tools
    real=$(dirname "$(realpath "$(command -v clang)")")
    printf '#!/bin/sh\nexec %s/clang "$@"\n' "$real" | put "$tools/bin/clang" # Outside /usr, it does its own linking.
    chmod +x "$tools/bin/clang"
    ln -s "$real"/{opt,llc} "$tools/bin"
    ln -s "$real/../lib" "$tools"
    put "$scratch/one/ann/$file" "$solution"
    WARPBOOK_CLANG=$tools/bin/clang exits 0 class "$scratch/one" --out "$scratch/one-out" --lesson 0/subtract-images
    says "the mean is 10.0 of 10"
}

# try MODE NAME TEST...: skips the test on a machine that lacks the mode.
try() {
    local why
    if why=$("$warpbook" class --check-sandbox --sandbox "$1" 2>&1); then check "${@:2}"
    else skip "$2" "$(sed -n 2p <<<"$why")"; fi
}

check "every attempt works without a sandbox" every_attempt_works_without_a_sandbox
check "refuses to grade without isolation" refuses_to_grade_without_isolation
try auto "a program links with GNU ld" links_with_gnu_ld
try bubblewrap "bubblewrap holds" holds "bubblewrap and seccomp" bubblewrap
if [ "$(id -u)" = 0 ]; then
    try landlock "Landlock holds for an ordinary user" holds_without_root
    try landlock "Landlock holds for root" holds "Landlock, another user and seccomp" landlock
    check "another user is refused while secrets are open" user_mode_refuses_open_secrets
    install -d -m 700 "$scratch/closed"
    WARPBOOK_CACHE=$scratch/closed/cache check "another user holds, with no cache in its reach" holds "another user and seccomp" user
else
    try landlock "Landlock holds for an ordinary user" holds "Landlock and seccomp" landlock
    skip "another user holds" "only root can become another user"
fi
