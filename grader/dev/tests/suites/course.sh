#!/usr/bin/env bash
# An instructor's own exercises and cases, the students' handout, and the Gradescope zip.
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
course=$scratch/course handout=$scratch/handout
secret="nobody may see this case"
mkdir "$course"
echo '{"title": "CS 1", "private": "own", "assignments": [{"name": "Last", "points": 50, "exercises": [12]},
    {"name": "First", "exercises": [0]}]}' >"$course/course.json"

makes_a_working_exercise() {
    exits 0 "$warpbook" new 12-stencils/blur --course "$course/course.json"
    says "warpbook check 12/blur --private $course/own"
    exits 0 "$warpbook" check 12/blur --private "$course/own"
    exits 2 "$warpbook" new 12/blur --course "$course/course.json"
    says "there is an exercise blur already"
    exits 2 "$warpbook" new 13/sharpen --course "$course/course.json"
    says "lesson 13 is new, so give it a name"
}

says_that_a_weightless_case_was_skipped() {
    local own=$scratch/skipping exercise=$scratch/skipping/lessons/12-stencils/blur
    cp -r "$course/own" "$own"
    sed -i '/^void judge(/a if (trial_has(trial, "aside")) trial_skip(trial, "it is set aside");' "$exercise/judge.c"
    jq '.cases += [{name: "aside", with: {n: 1, aside: true}, weight: 0}]' \
        "$course/own/lessons/12-stencils/blur/exercise.json" >"$exercise/exercise.json"
    exits 0 "$warpbook" check 12/blur --private "$own"
    says "blur.cu: some cases, since it is set aside"
}

takes_wrong_answers_as_patches_or_whole() {
    local own=$scratch/patching
    local wrong=$own/solutions/12-stencils/wrong/blur solution=$own/solutions/12-stencils/blur.cu
    cp -r "$course/own" "$own"
    { echo '// Expect: out-of-bounds' && sed 's/i < n/i <= n/' "$solution"; } >"$wrong/whole.cu"
    sed 's/^-    if (i < n)/-    if (i < size)/' "$wrong/no-guard.patch" >"$wrong/outdated.patch"
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' "$wrong/no-guard.patch" "$solution"
    exits 1 "$warpbook" check 12/blur --private "$own" --only wrong
    says "ok $wrong/no-guard.patch"
    says "ok $wrong/whole.cu"
    says "FAIL $wrong/outdated.patch: it does not apply to $solution"
}

# The guard is all that the student writes here, and whole blocks have no spare threads to test it.
mutants_show_a_missing_case() {
    local own=$scratch/mutating exercise=$scratch/mutating/lessons/12-stencils/blur
    local mutate=("$warpbook" mutate 12/blur --private "$own" --out "$scratch/mutants")
    cp -r "$course/own" "$own"
    sed -i 's/if (i < n) /if (i < n)\n/' "$own/solutions/12-stencils/blur.cu"
    sed '/if (i < n)/d' "$own/solutions/12-stencils/blur.cu" >"$own/starter/12-stencils/blur.cu"
    jq '.cases = [{name: "a whole block", with: {n: 256}}]' "$course/own/lessons/12-stencils/blur/exercise.json" >"$exercise/exercise.json"
    exits 0 "${mutate[@]}" --sample 1
    says "blur.cu:9: survived"
    says "2 mutants, 0 caught, 1 survived, 0 did not compile, 1 not graded"
    cp "$course/own/lessons/12-stencils/blur/exercise.json" "$exercise"
    exits 0 "${mutate[@]}" --again
    says "2 mutants, 1 caught, 0 survived, 0 did not compile, 1 not graded"
    same "$(find "$scratch/mutants" -type f)" ""
}

grades_private_cases() {
    for name in 12-stencils/blur $lesson/subtract-images; do
        echo "[{\"name\": \"$secret\", \"with\": {\"n\": 1500}, \"weight\": 2}]" | put "$course/own/lessons/$name/cases.json"
    done
    sed 's/if (i < n)/if (i < n \&\& i < 1024)/' "$course/own/solutions/12-stencils/blur.cu" | put "$scratch/submission/blur.cu"
    exits 0 class "$scratch/submission" --out "$scratch/out" --course "$course/course.json" --assignment Last \
        --for-gradescope "$scratch/results.json"
    says "Private case \"$secret\" (n = 1500) fails"
    says "Your case \"$secret\" of blur fails every answer"
    output=$(jq -c '[.score, .output_format, (.tests[] | .score, .max_score, .status, .output_format, .output)]' "$scratch/results.json")
    says '[25,"text",25,50,"failed","text","The cases in your workbook pass'
    lacks 1500
    put "$scratch/right/blur.cu" "$course/own/solutions/12-stencils/blur.cu"
    exits 0 class "$scratch/submission" "$scratch/right" --out "$scratch/out" --course "$course/course.json" --assignment Last
    lacks "fails every answer"
}

hands_out_no_answer() {
    cp "$course/own/solutions/12-stencils/blur.cu" "$course/own/lessons/12-stencils/blur/draft.cu"
    exits 0 "$warpbook" handout "$handout" --course "$course/course.json"
    says "Left out: $course/own/lessons/12-stencils/blur/draft.cu"
    same "$(grep -rlF "$secret" "$handout")" ""
    same "$(grep -rl '^// Expect:' "$handout" --include '*.cu' --include '*.patch')" ""
    same "$(grep -rlF 'if (i < n) out[i] = factor * in[i];' "$handout")" ""
    [ -f "$handout/lessons/12-stencils/lesson.md" ]
    sums() { find "$@" -type f -exec md5sum {} + | cut -c 1-32 | sort -u; }
    same "$(comm -12 <(sums solutions "$course/own/solutions") <(sums "$handout"))" ""
    cd "$handout"
    exits 1 "$warpbook" grade 12 --backend virtual
    exits 0 "$warpbook" grade 12 --backend virtual --from "$scratch/submission"
}

stops_at_an_answer_in_the_handout() {
    cp "$scratch/submission/blur.cu" "$handout/starter/12-stencils"
    exits 2 "$warpbook" handout "$handout" --course "$course/course.json"
    says "blur.cu has been edited, and may hold an answer"
    exits 2 "$warpbook" handout "$course"
    says "not for students"
}

# grader/dev/tests/class/gradescope.sh runs the zip's scripts, which takes root and minutes.
packs_an_autograder() {
    exits 2 "$warpbook" gradescope "$scratch/a.zip" --course "$course/course.json"
    says "an autograder is for one assignment"
    exits 0 "$warpbook" gradescope "$scratch/a.zip" --course "$course/course.json" --assignment Last
    says "give it 50 points"
    mkdir "$scratch/source"
    bsdtar -xf "$scratch/a.zip" -C "$scratch/source"
    cd "$scratch/source"
    [ -x setup.sh ]
    [ -x run_autograder ]
    same "$(find . -name solutions)" ""
    cd workbook
    exits 0 class "$scratch/submission" --out "$scratch/from-zip"
    same "$(tail -n 1 "$scratch/from-zip/grades.csv")" "submission,,5,25"
}

for test in makes_a_working_exercise says_that_a_weightless_case_was_skipped takes_wrong_answers_as_patches_or_whole \
    mutants_show_a_missing_case grades_private_cases hands_out_no_answer \
    stops_at_an_answer_in_the_handout packs_an_autograder; do
    check "${test//_/ }" $test
done
