#!/usr/bin/env bash
# What users made with the first release still works. ../released/README.md describes the files.
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
unset MAKEFLAGS MAKELEVEL
released=$project/grader/dev/tests/released
course=$scratch/course
answers=$course/private/solutions/40-homework
cp -R "$released/course" "$course"
make_small_workbook
cp -R "$project"/{Makefile,grader} "$workbook"

private_exercise_holds() {
    exits 0 "$warpbook" check 40/clamp --backend virtual --private "$course/private"
    says "wrong/clamp/no-guard.cu"
    says "0 did not"
}
check "a private exercise, with the released headers and whole-file wrong answers" private_exercise_holds

class_reopens() {
    local marks=$scratch/marks before=$scratch/before/marks file
    mkdir "$scratch/before"
    for folder in "$scratch" "$scratch/before"; do tar -xzf "$released/marks.tar.gz" -C "$folder"; done
    sed -i "s|/home/teacher|$scratch|" "$marks/class.json"
    exits 0 class --out "$marks" --student bo
    says "out-of-bounds"
    lacks "differ"
    exits 0 class --out "$marks"
    says "Grading 2 of 2 answers" # The tools have changed.
    lacks "Marks that changed"
    same "$(tail -n +2 "$marks/grades.csv" | tr -d '\r' | xargs)" "ann,,12,100 bo,,9,75 cy,,6,50"
    for file in changes.csv overrides.csv sources; do diff -r "$before/$file" "$marks/$file"; done
    same "$(jq .seed "$marks/class.json")" "$(jq .seed "$before/class.json")"
    grep -qF "Shown in person" "$marks/feedback/cy.html"
}
check "a stored class reopens, with its seed, marks, overrides and log" class_reopens

# A zip carries its own grader, so one that is uploaded goes on working. The danger is in mixing the two releases:
# instructors keep their own edited copies of its two scripts, and make a new zip from the course inside an old one.
old_zip=$scratch/old-zip
mkdir "$old_zip"
bsdtar -xf "$released/autograder.zip" -C "$old_zip"

old_scripts_run_a_new_zip() {
    local root=$scratch/container build
    exits 0 "$warpbook" gradescope "$scratch/new.zip" --course "$old_zip/workbook/course.json"
    says "give it 100 points"
    mkdir -p "$root"/{source,submission}
    bsdtar -xf "$scratch/new.zip" -C "$root/source"
    diff -r "$old_zip/workbook/private" "$root/source/workbook/private"
    cmp "$old_zip/workbook/libraries.txt" "$root/source/workbook/libraries.txt"
    cd "$root/source/workbook"
    read -ra build < <(grep '^make ' "$old_zip/setup.sh")
    exits 0 "${build[@]}" --dry-run
    says "-o build/bin/warpbook"
    says "-o build/lib/warpbook/warpbook-class"
    ln -s "$project/build" build
    cp "$answers/wrong/clamp/no-guard.cu" "$root/submission/clamp.cu"
    # The sandbox is not the subject here.
    sed "s|/autograder|$root|g; s|/opt/warpbook|$PWD|; s|/var/cache/warpbook|$WARPBOOK_CACHE|; s|--jobs 1|& --sandbox none|" \
        "$old_zip/run_autograder" | bash
    same "$(jq -c '[.score, (.tests[] | .name, .number, .score, .max_score, .status)]' "$root/results/results.json")" \
        '[75,"clamp: Clamp a vector","40.1",75,100,"failed"]'
}
check "a Gradescope zip is made again from an old one, and the old scripts run it" old_scripts_run_a_new_zip

mkdir "$scratch/student"
tar -xzf "$released/workbook.tar.gz" -C "$scratch/student"
book=$scratch/student/workbook

old_workbook_borrows_the_command() {
    cp -R lessons/include "$book/lessons"
    cd "$book"
    ln -s "$project/build/bin" .warpbook/bin
    exits 0 make hint EX=clamp
    says "Hint 2 of 3"
    exits 0 make progress
    says "1 of 1 exercises passed, 12 of 12 points"
}
check "a student's workbook and progress work with a newer command" old_workbook_borrows_the_command

old_workbook_updates() {
    exits 0 "$warpbook" handout "$scratch/handout" --course "$course/course.json"
    exits 0 "$warpbook" init --from "$scratch/handout" "$book"
    says "Edited starters kept: 1"
    lacks "Replaced a file"
    cd "$book"
    cmp starter/40-homework/clamp.cu "$answers/clamp.cu"
    cmp Makefile "$project/Makefile"
    [ ! -e grader/support ]
    [ ! -e grader/student ]
    exits 0 make hint EX=clamp
    says "Hint 3 of 3"
}
check "init updates that workbook, keeps the work and removes the old folders" old_workbook_updates
