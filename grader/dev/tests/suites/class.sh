#!/usr/bin/env bash
# What `warpbook class` makes of a class: marks, pages, gradebooks, reruns, and faults of the machine.
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
make_small_workbook
in=$scratch/in out=$scratch/out graded=$scratch/graded
file=subtract-images.cu
hostile='=1+1,<img src=x>"'

put "$in/doejane_101_9001_$file" "$solution"
put "$in/doejane_101_9002_query-device.cu" "solutions/$lesson/query-device.cu"
{ printf '\xef\xbb\xbf'; sed 's/if (i < n)/if (i <= n)/; s/$/\r/' "$solution"; } | put "$in/roe_LATE_102_9003_$file"
starting_with 'if (n > 99) n = 99, printf("<script>\033[2J");' | put "$in/Zoë Müller/$file"
put "$in/$hostile/$file" "starter/$lesson/$file"
cat >"$scratch/expected.csv" <<'END'
student,late,query-device,subtract-images,total
"'=1+1,<img src=x>""",,0,0,0
doejane_101,,5,10,15
roe_102,late,0,0,0
Zoë Müller,,0,5,5
END

# Each test starts from a copy of the graded class.
again() { rm -rf "$out" && cp -R "$graded" "$out"; }
result() { jq -rc "$2" "$out/results/$1.json"; }
grades_are_as_expected() { diff "$1/grades.csv" "$scratch/expected.csv"; }

grades_a_class() {
    exits 0 class "$in" --out "$graded"
    says "Grading 5 of 5 answers"
    says "Late, with no penalty taken: roe_102"
    grades_are_as_expected "$graded"
    same "$(stat -c %a "$graded")" 700
    again
    same "$(result doejane_101 '[.format, .seed > 1, .score, .max_score]')" '[1,true,15,15]'
    same "$(result doejane_101 '.exercises[0].tools | [.backend, (.compiler | test("clang"))]')" '["virtual",true]'
    same "$(result roe_102 '[.exercises[].findings[0] | [.kind, .line]]')" '[["missing-file",0],["out-of-bounds",9]]'
}

shows_findings_at_their_lines() {
    again
    output=$(grep -A 1 'class="line error"' "$out/feedback/roe_102.html")
    says '<i>9</i><code> if (i &lt;= n)'
    says '<b>out-of-bounds</b>'
    says '<code>a[40]</code>'
    lacks "In the case"
    output=$(cat "$out/feedback/roe_102.html")
    says "make lesson0 EX=subtract-images SEED=$(result roe_102 .seed) BACKEND=virtual"
    exits 1 "$warpbook" grade 0/subtract-images --backend virtual --seed "$(result roe_102 .seed)" --from "$out/sources/Zoë Müller"
    says "$(result "Zoë Müller" '.exercises[1].findings[0].message' | head -n 1)"
}

sums_up_the_class() {
    output=$(sed 's/<[^>]*>/ /g' "$graded/index.html")
    says "4 students 2.5 median, of 15 5 mean 1 late"
    says "0/subtract-images 1 1 1 1 25% 3.8 / 10"
    says '1 student out-of-bounds in 0/subtract-images, case “small” if (i &lt;= n)'
}

keeps_students_text_as_text() {
    again
    output=$(cat "$out/index.html" "$out"/feedback/*)
    says "&lt;script&gt;"
    says 'href="feedback/%3D1%2B1%2C%3Cimg%20src%3Dx%3E%22.html"'
    lacks "<script"
    lacks "<img"
    exits 0 class --out "$out" --student "zoe muller"
    says "<script>"
    lacks $'\033'
}

regrades_only_what_changed() {
    again
    exits 0 class "$in" --out "$out"
    says "Grading 0 of 5"
    says "No mark changed"
    put "$scratch/later/roe_102_9009_subtract-images-1.cu" "$solution"
    exits 0 class "$in" "$scratch/later" --out "$out"
    says "Grading 1 of 5"
    says "roe_102, subtract-images: 0 -> 10 roe_102, total: 0 -> 10"
    same "$(tail -n 1 "$out/changes.csv" | cut -d , -f 2-)" "roe_102,total,0,10"
    starting_with 'if (n < 99) return; n++;' | put "$scratch/by mail/roe_102/$file"
    exits 0 class "$in" "$scratch/later" "$scratch/by mail" --out "$out"
    says "roe_102, total: 10 -> 0"
    grep -q 'out-of-bounds.*In the case “large” (n = 300)' <(tr -d '\n' <"$out/feedback/roe_102.html")
    cp -R "$workbook" "$scratch/changed"
    cd "$scratch/changed"
    edit_json "lessons/$lesson/query-device/exercise.json" '.points = 7'
    exits 0 class --out "$out"
    says "Grading 1 of 5"
    says "doejane_101, total: 15 -> 17"
}

replays_a_student_and_changes_nothing() {
    again
    exits 0 class --out "$out" --student 102
    says "with seed $(result roe_102 .seed)"
    says "subtract-images.cu:9: [out-of-bounds]"
    says "Total 0 / 15, as stored."
    diff -r "$graded" "$out"
    exits 0 class --out "$out" --student "Jane Doe"
    says "Total 15 / 15, as stored."
    exits 2 class --out "$out" --student doejan
    says 'Did you mean "doejane_101"?'
}

keeps_overrides_over_reruns() {
    again
    printf '\xef\xbb\xbfRegrades\r\n\r\nReason;Student;Exercise;Points\r\n"One <b>slip</b>; no more";102;0/Subtract-Images;7,5\r\n' \
        >"$out/overrides.csv"
    exits 0 class "$in" --out "$out"
    says "roe_102, total: 0 -> 7.5"
    exits 0 class "$in" --out "$out"
    same "$(result roe_102 '[.score, .exercises[1].override.graded_score]')" '[7.5,0]'
    grep -q 'One &lt;b&gt;slip' "$out/feedback/roe_102.html"
}

# refuses_override ROWS MESSAGE
refuses_override() {
    printf 'student,exercise,points,reason\n%b\n' "$1" >"$out/overrides.csv"
    exits 2 class --out "$out" --merge
    says "$2"
    grades_are_as_expected "$out"
}

refuses_wrong_overrides() {
    again
    refuses_override 'rao_102,query-device,1,why' 'overrides.csv:2: there is no student "rao_102"'
    refuses_override '102,query,1,why' "Did you mean query-device?"
    refuses_override '102,query-device,50,why' "a number from 0 to 5"
    refuses_override '102,query-device,nan,why' "a number from 0 to 5"
    refuses_override '102,query-device,1,' "the reason column is empty"
    refuses_override '102,query-device,2,5,why' "more cells than headings"
    refuses_override '102,query-device,1,why\n102,query-device,2,why' ":3: roe_102 has an override for query-device already"
}

# fills EXPORT FILLED [OPTION]...: both as printf's %b takes them.
fills() {
    again
    printf %b "$1" >"$scratch/export.csv"
    exits 0 class --out "$out" --merge --gradebook "$scratch/export.csv" "${@:3}"
    same "$(cat -v "$out/gradebook.csv")" "$(printf %b "$2" | cat -v)"
}

fills_a_canvas_export() {
    local top='\xef\xbb\xbfStudent,ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score\r\n,,,,,Manual Posting,\r\n    Points Possible,,,,5.00,30.00,(read only)\r\n'
    fills "$top"'"Doe, Jane",101,jd,A,"4",12,80\r\n"Doe, Jane",555,jd2,A,1,,\r\n"Muller, Zoe",103,zm,A,2,EX,\r\n"Roe, R",102,rr,A' \
        "$top"'"Doe, Jane",101,jd,A,"4",30.00,80\r\n"Doe, Jane",555,jd2,A,1,,\r\n"Muller, Zoe",103,zm,A,2,EX,\r\n"Roe, R",102,rr,A,,0.00' \
        --column "homework 1"
    says "scaled from 15 points to that column's 30"
    says "replaces: Doe, Jane (101), Homework 1 (8): 12 -> 30.00 Excused, and left so: Muller, Zoe (103)"
    says "$hostile: no row matches"
    says "left as they were: Doe, Jane (555)"
    exits 2 class --out "$out" --merge --gradebook "$scratch/export.csv"
    says "not clear which column is for All lessons"
    says "Quiz (7) Homework 1 (8)"
    fills 'Student;ID;HW (8)\nPoints Possible;;10,00\nZoë Müller;1;\n' 'Student;ID;HW (8)\nPoints Possible;;10,00\nZoë Müller;1;3,33\n'
    fills 'Student,ID,HW (8)\nZoe Muller,1,\nZoë Müller,2,\n' 'Student,ID,HW (8)\nZoe Muller,1,\nZoë Müller,2,\n'
    says "Zoë Müller: several rows match"
    fills 'Student,ID,HW (8)\nPunkte,,30\nJ,101.0,\n' 'Student,ID,HW (8)\nPunkte,,30\nJ,101.0,30.00\n'
    printf 'Student,ID,HW (8)\nPoints\xc2\xa0Possible,,n/a\n' >"$scratch/export.csv"
    exits 2 class --out "$out" --merge --gradebook "$scratch/export.csv"
    says 'the full mark of "HW (8)" must be a plain number, not "n/a"'
}

fills_a_moodle_worksheet() {
    again
    put "$scratch/moodle/Jane Doe_71_assignsubmission_file/$file" "$solution"
    mkdir "$scratch/moodle/Jane Doe_72_assignsubmission_file"
    graded=$scratch/from-moodle
    exits 0 class "$scratch/moodle" --out "$graded" --lesson 0/subtract-images
    local top='Identifier,"Full name",Grade,"Maximum Grade","Last modified (grade)"\n'
    fills "$top"'"Participant 72","Jane Doe",,100.00,-\n"Participant 71","Jane Doe",,100.00,-\n' \
        "$top"'"Participant 72","Jane Doe",0.00,100.00,-\n"Participant 71","Jane Doe",100.00,100.00,-\n'
    fills 'Grade,Maximum Grade,Identifier\n,,Participant 70\n,20,Participant 71\n,,Total\n' \
        'Grade,Maximum Grade,Identifier\n,,Participant 70\n20.00,20,Participant 71\n,,Total\n'
    says "left as they were: Participant 70 No mark changed"
    fills 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in71,J,,"20,00"\n' 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in71,J,"20,00","20,00"\n' \
        --column Bewertung
}

weighs_assignments() {
    again
    echo '{"assignments": [{"name": "A", "exercises": [0], "weights": {"query-device": 4}},
        {"name": "B", "exercises": ["0/subtract-images"], "points": 50, "column": "Second"}]}' >"$scratch/course.json"
    printf 'Student,ID,Second (2),A (1)\nZoe Muller,7\n' >"$scratch/export.csv"
    exits 0 class "$in" --out "$out" --course "$scratch/course.json" --gradebook "$scratch/export.csv"
    says "Grading 0 of 5"
    same "$(sed -n '1p; 3p' "$out/grades.csv")" $'student,late,query-device,subtract-images,A,B,total\ndoejane_101,,5,10,30,50,80'
    same "$(tail -n 1 "$out/gradebook.csv")" "Zoe Muller,7,25.00,5.00"
    edit_json "$scratch/course.json" '.assignments[0] |= {name, exercises: ["query-device"]}'
    exits 0 class "$in/Zoë Müller" --out "$out" --course "$scratch/course.json" --gradebook "$scratch/export.csv"
    says 'Nobody handed in a file for A, so "A (1)" is left as it was.'
    same "$(tail -n 1 "$out/gradebook.csv")" "Zoe Muller,7,25.00"
}

# refuses_course JSON MESSAGE
refuses_course() {
    echo "$1" >"$scratch/course.json"
    exits 2 class "$in" --out "$scratch/never" --course "$scratch/course.json"
    says "$2"
    [ ! -e "$scratch/never" ]
}

refuses_wrong_course_files() {
    refuses_course '{"assignments": [' "course.json:2:"
    refuses_course '{"format": 2}' "newer Warpbook"
    refuses_course '{"private": "own"}' '"private" is "own", but there is no folder'
    refuses_course '{"asignments": []}' 'Did you mean "assignments"?'
    refuses_course '{"assignments": [{"name": "A", "exercises": [0], "points": "9"}]}' 'assignment "A": "points" must be a number'
    refuses_course '{"assignments": [{"name": "A", "exercises": ["query"]}]}' "Did you mean query-device"
    refuses_course '{"assignments": [{"name": "A", "exercises": [0], "weights": {"x": 1}}]}' '"x" has a weight'
    refuses_course '{"assignments": [{"name": "A", "exercises": [0], "due": "1/2/2030"}]}' "needs a date, a time and a zone"
}

merges_parts_to_the_same_marks() {
    again
    rm "$out"/.state/verdicts/{roe_102,Zo*}.json
    exits 0 class --out "$out" --part 1/2
    exits 2 class --out "$out" --merge
    says "Zoë Müller: subtract-images was not graded"
    same "$(tail -n 2 "$out/grades.csv")" $'roe_102,late,0,0,0\nZoë Müller,,0,,'
    exits 0 class --out "$out" --part 2/2
    exits 0 class --out "$out" --merge
    diff -r "$graded/results" "$out/results"
    grades_are_as_expected "$out"
}

resumes_after_being_killed() {
    rm -rf "$out"
    mkdir "$scratch/temporary"
    TMPDIR=$scratch/temporary class "$in" --out "$out" --jobs 1 >/dev/null 2>&1 &
    local shell=$!
    until compgen -G "$out/.state/verdicts/*.json" >/dev/null; do kill -0 $shell && sleep 0.05 || return; done
    # shellcheck disable=SC2046 # the one child of the shell that runs the function
    kill -9 $(cat /proc/$shell/task/$shell/children)
    wait $shell || true
    [ ! -e "$out/grades.csv" ]
    exits 0 class "$in" --out "$out"
    says "are unchanged"
    grades_are_as_expected "$out"
    for _ in {1..100}; do [ -z "$(ls "$scratch/temporary")" ] || sleep 0.1; done
    same "$(ls "$scratch/temporary")" ""
}

# Runs in a mount namespace of its own, where the marks lie on a disk that is then filled.
survive_a_full_disk() {
    local disk=$scratch/disk
    mkdir "$disk"
    mount -t tmpfs -o size=2m none "$disk"
    cp -R "$graded" "$disk/out"
    rm "$disk"/out/.state/verdicts/roe_102.json
    cat /dev/zero >"$disk/filler" 2>/dev/null || true
    exits 2 class --out "$disk/out"
    says "No space left on device"
    exits 2 class "$in" --out "$disk/out"
    says "No space left on device"
    grades_are_as_expected "$disk/out"
    rm "$disk/filler"
    TMPDIR=$disk exits 2 class "$in" --out "$disk/out"
    says "roe_102: subtract-images was not graded"
    grep -qx 'roe_102,late,0,,' "$disk/out/grades.csv"
    exits 0 class "$in" --out "$disk/out"
    grades_are_as_expected "$disk/out"
}

resumes_after_a_full_disk() {
    export -f survive_a_full_disk grades_are_as_expected class exits says output_has same
    export in graded
    unshare --map-root-user --mount bash -ec survive_a_full_disk
}

# Grades a class, and kills the program that names itself after this suite, as the system does when memory runs out.
class_with_a_kill() {
    class "$@" &
    local shell=$! program
    while kill -0 $shell 2>/dev/null; do
        program=$(grep -lsx "doomed-$$" /proc/[0-9]*/comm | cut -d / -f 3)
        [ -z "$program" ] || kill -9 "$program" 2>/dev/null || true
        sleep 0.05
    done
    wait $shell
}

never_gives_a_zero_for_a_fault() {
    rm -rf "$out"
    { echo '#include <sys/prctl.h>' && starting_with "while (n < 99) prctl(PR_SET_NAME, \"doomed-$$\");"; } |
        put "$scratch/killed/ann/$file"
    printf 'Student,ID,HW (1)\nann,1,\n' >"$scratch/export.csv"
    exits 2 class_with_a_kill "$scratch/killed" --out "$out" --lesson 0/subtract-images --gradebook "$scratch/export.csv"
    says "ann: subtract-images was not graded. The program was stopped from outside"
    same "$(tail -n 1 "$out/grades.csv")" "ann,,,"
    cmp "$scratch/export.csv" "$out/gradebook.csv"
    cp -R "$workbook" "$scratch/faulty"
    cd "$scratch/faulty"
    echo '#error a header is missing' >>lessons/include/check.h
    exits 2 class "$in" --out "$out" --lesson 0/query-device
    says "nothing was graded, since the set-up is at fault"
}

refuses_a_newer_format() {
    again
    edit_json "$out/class.json" '.format = 2'
    exits 2 class "$in" --out "$out"
    says "written by a newer Warpbook"
}

for test in grades_a_class shows_findings_at_their_lines sums_up_the_class keeps_students_text_as_text \
    regrades_only_what_changed replays_a_student_and_changes_nothing keeps_overrides_over_reruns refuses_wrong_overrides \
    fills_a_canvas_export fills_a_moodle_worksheet weighs_assignments refuses_wrong_course_files \
    merges_parts_to_the_same_marks resumes_after_being_killed never_gives_a_zero_for_a_fault refuses_a_newer_format; do
    check "${test//_/ }" $test
done
if unshare --map-root-user --mount true 2>/dev/null; then check "resumes after a full disk" resumes_after_a_full_disk
else skip "resumes after a full disk" "making a small disk needs a mount namespace"; fi
