#!/usr/bin/env bash
# Which students and files `warpbook class` finds in what instructors really have. Nothing here is graded.
# shellcheck source=grader/dev/tests/class/lib.sh
. grader/dev/tests/class/lib.sh
make_small_workbook
in=$scratch/in out=$scratch/out stage=$scratch/stage
file=subtract-images.cu

fresh() { rm -rf "$in" "$out" "$stage" "$scratch"/*.zip && mkdir -p "$in" "$stage"; }
answer() { echo "// $2" | put "$1"; }
# pack ARCHIVE [OPTION]...: moves all that is in $stage into an archive of the kind that its name says.
pack() {
    (cd "$stage" && LC_ALL=C.UTF-8 bsdtar -acf "$scratch/new-${1##*/}" "${@:2}" -- *)
    rm -rf "${stage:?}"/*
    mkdir -p "$(dirname "$1")"
    mv "$scratch/new-${1##*/}" "$1"
}
take() { exits 0 class "$@" --out "$out" --prepare; }
roster() { jq -r "$1" "$out/class.json" | paste -sd '|'; }
ids() { roster '.students[].id'; }
stored() { same "$(cat "$out/sources/$1/$file")" "// $2"; }
notices() { output=$(roster '.notices[], .students[].notices[]'); }

takes_folders_however_files_are_named() {
    fresh
    answer "$in/ann/$lesson/$file" ann
    answer "$in/Zoë O'Neil/hw/deep/SUBTRACT-IMAGES.CU" zoe
    answer "$in/bo/subtract_images-1.cu" bo
    answer "$in/cy/subtract-images (2).cu" cy
    answer "$in/cy/__MACOSX/$file" litter
    answer "$in/cy/._$file" litter
    answer "$in/di/subtract-images.cu.txt" di
    mkdir "$in/eve"
    take "$in"
    same "$(ids)" "ann|bo|cy|di|eve|Zoë O'Neil"
    for name in ann bo cy di; do stored $name $name; done
    stored "Zoë O'Neil" zoe
    notices
    same "$output" "No file answers any of the exercises."
}

reports_what_it_does_not_grade() {
    fresh
    answer "$in/ann/$file" first
    answer "$in/ann/subtract-images-1.cu" second
    answer "$in/ann/subtract.cu" misnamed
    answer "$in/ann/subtract-images.h" header
    answer "$in/ann/Makefile" makefile
    answer "$in/bo/work/$file" mine
    sed 's/$/\r/' "starter/$lesson/$file" | put "$in/bo/$lesson/$file"
    answer "$in/$file" stray
    take "$in"
    stored ann second
    stored bo mine
    same "$(ls "$out/sources/ann")" $file
    notices
    says "ann/subtract-images-1.cu was graded, not ann/$file; its copy number is higher"
    says "matches no exercise: ann/subtract.cu"
    says "ann/Makefile, ann/subtract-images.h"
    says "the other is the untouched starter"
    says "$file is in no student's folder"
}

takes_only_the_starters_of_a_clone() {
    fresh
    cp -R "$workbook" "$in/ann"
    cp -R "$workbook" "$in/bo"
    answer "$in/ann/starter/$lesson/$file" ann
    answer "$in/ann/build/handout/starter/$lesson/$file" built
    rm "$in/bo/starter/$lesson/$file"
    cp -R "$in/ann" "$stage/repo-main"
    pack "$in/cy.zip"
    take "$in"
    stored ann ann
    stored cy ann
    [ ! -e "$out/sources/bo/$file" ]
    notices
    same "$output" ""
}

takes_what_make_submit_makes() {
    fresh
    cp -R "$workbook" "$stage/own"
    for name in ann bo; do
        answer "$stage/own/starter/$lesson/$file" $name
        (cd "$stage/own" && "$warpbook" submit --student $name && mv build/$name.tar.gz "$in")
    done
    take "$in"
    same "$(ids)" "ann|bo"
    stored bo bo
    take "$in/ann.tar.gz"
    same "$(ids)" ann
}

takes_a_canvas_download() {
    fresh
    answer "$stage/hw/$file" old && pack "$in/doe_jane_101_5001_hw.tar.gz"
    answer "$stage/hw/$file" new && pack "$stage/inner.7z" && pack "$in/doe_jane_101_5009_hw-1.zip"
    answer "$in/müllerzoë_LATE_102_5002_subtract-images-2.cu" zoe
    answer "$in/LATE_anon_x7Kq2_5003_$file" anon
    answer "$stage/doe_jane_101_9999_$file" forged && pack "$in/roe_103_5004_1_2_assignsubmission_file_x.zip"
    answer "$in/poe_104_text.html" text
    mv "$in"/* "$stage" && pack "$scratch/submissions.zip"
    take "$scratch/submissions.zip"
    same "$(roster '.students[] | "\(.id) \(.number) \(.late)"')" \
        "anon_x7Kq2 x7Kq2 true|doe_jane_101 101 false|müllerzoë_102 102 true|poe_104 104 false|roe_103 103 false"
    stored doe_jane_101 new
    stored müllerzoë_102 zoe
    notices
    says "it came later"
}

takes_a_moodle_download() {
    fresh
    answer "$stage/$file" zipped && pack "$stage/Jane Doe_71_assignsubmission_file_/work.zip"
    answer "$stage/Jane Doe_71_assignsubmission_onlinetext_/onlinetext.html" text
    answer "$stage/José Núñez_72_assignsubmission_file/$file" jose
    answer "$stage/Jane Doe_73_assignsubmission_file_$file" namesake
    pack "$in/CS1-Homework-9.zip"
    take "$in"
    same "$(ids)" "Jane Doe_71|Jane Doe_73|José Núñez_72"
    stored "Jane Doe_71" zipped
    stored "Jane Doe_73" namesake
}

opens_wrappers_but_not_students() {
    fresh
    answer "$stage/term/hw1/ann/$file" ann
    answer "$stage/term/hw1/bo/$file" bo
    answer "$stage/__MACOSX/term/._hw1" litter
    pack "$scratch/all.zip"
    take "$scratch/all.zip"
    same "$(ids)" "ann|bo"
    notices
    says "Each folder or archive in hw1 was taken as a student's."
    answer "$in/ann/hw/$lesson/$file" ann
    mkdir "$in/ann/notes"
    take "$in"
    same "$(ids)" ann
    answer "$in/bo/ann_1_2222_$file" bo
    take "$in"
    same "$(ids)" "ann|bo"
    stored ann ann
}

takes_a_later_download_over_an_earlier() {
    fresh
    answer "$in/2/ann/$file" first
    answer "$in/2/bo/$file" bo
    answer "$in/1/ann/subtract-images.CU" second
    take "$in/2" "$in/1"
    stored ann second
    stored bo bo
}

refuses_paths_and_links_that_lead_out() {
    fresh
    answer "$stage/$file" up && pack "$in/up.tar" -P -s '|^|../../|'
    answer "$stage/$file" root && pack "$in/root.zip" -P -s "|^|$scratch/planted-|"
    ln -s "$solution" "$stage/$file" && pack "$in/link.tar.gz"
    ln -s "$solution" "$stage/$file" && pack "$in/ziplink.zip"
    answer "$stage/a.txt" hard && ln "$stage/a.txt" "$stage/$file" && pack "$in/hard.tar"
    mkdir "$in/folder" "$in/fifo" && ln -s "$solution" "$in/folder/$file" && ln -s "$workbook/solutions" "$in/folder/more"
    mkfifo "$in/fifo/$file"
    take "$in"
    same "$(ids)" "fifo|folder|hard|link|root|up|ziplink"
    same "$(find "$scratch" -name "*$file" ! -path "$workbook/*" ! -path "$in/*")" ""
    same "$(roster '.students[].notices[0] | sub(".*refused: "; "") | .[:8]')" \
        "it is a |it is a |it is a |it is a |its name|its name|it is a "
}

refuses_huge_and_damaged_archives() {
    fresh
    truncate -s 300M "$stage/a.bin" && pack "$in/expands.tar.zst" --no-read-sparse
    truncate -s 2M "$stage/$file" && pack "$in/long.zip"
    answer "$stage/$file" deep
    for level in 1 2 3 4; do pack "$stage/$level.zip"; done
    pack "$in/nested.zip"
    echo "not an archive" >"$in/damaged.zip"
    answer "$in/fine/$file" fine
    take "$in"
    same "$(ls "$out/sources")" fine
    notices
    says "expands to more than 256 MiB"
    says "longer than the limit of 1 MiB"
    says "lies in four other archives"
    says "damaged.zip was refused: it cannot be read as an archive"
    exits 2 class "$in/damaged.zip" --out "$out"
    stored fine fine
}

never_takes_part_of_a_class() {
    fresh
    for name in ann bo zed; do answer "$stage/$name/$file" $name; done
    truncate -s 300M "$stage/m.bin"
    pack "$in/class.tar.zst" --no-read-sparse
    exits 2 class "$in" --out "$out"
    says "Name that archive itself."
    take "$in/class.tar.zst"
    same "$(ids)" "ann|bo|zed"
}

keeps_apart_names_that_are_not_text() {
    fresh
    answer "$in/"$'Jos\xe9'"/$file" one
    answer "$in/"$'Jos\xe8'"/$file" two
    answer "$in/"$'a\033[2J\nb'"/$file" three
    take "$in"
    same "$(cat "$out"/sources/*/$file | sort | paste -sd ' ')" "// one // three // two"
    output=$(ids)
    lacks $'\033'
}

flags_what_is_dated_after_it_was_due() {
    fresh
    echo '{"assignments": [{"name": "hw", "exercises": [0], "due": "2020-03-01 23:59 -0500"}]}' >"$stage/course.json"
    for name in early late pushed-early pushed-late; do answer "$in/$name/$file" $name; done
    touch -d '2020-03-02 04:58 UTC' "$in/early/$file"
    touch -d '2020-03-02 05:00 UTC' "$in/late/$file"
    for name in pushed-early:2020-02-01 pushed-late:2020-04-01; do
        (cd "$in/${name%:*}" && git init -q && git add . &&
            GIT_COMMITTER_DATE="${name#*:} 12:00" git -c user.name=s -c user.email=s@example.org commit -qm work)
    done
    take "$in" --course "$stage/course.json"
    same "$(roster '.students[] | select(.late).id')" "late|pushed-late"
}

keeps_what_is_replaced_or_withdrawn() {
    fresh
    answer "$in/ann/$file" first
    answer "$in/bo/$file" withdrawn
    take "$in"
    answer "$in/ann/$file" second
    rm -r "$in/bo"
    take "$in"
    same "$(ls "$out/sources")" ann
    same "$(cat "$out"/.state/earlier/*/* | paste -sd ' ')" "// first // withdrawn"
}

refuses_wrong_usage() {
    fresh
    exits 2 class "$in" --out "$out"
    says "holds no submissions"
    exits 2 class "$in/absent" --out "$out"
    says "there is no folder or archive"
    answer "$in/ann/$file" ann
    exits 2 class "$in" --out "$out" --lesson 7
    says "there is no lesson 7"
    exits 2 class "$in" --out "$in"
    says "must not be the folder of submissions"
    echo mine >"$stage/grades.csv"
    exits 2 class "$in" --out "$stage"
    says "would replace"
    same "$(cat "$stage/grades.csv")" mine
    out=$in/marks
    take "$in"
    take "$in"
    same "$(ids)" ann
}

for test in takes_folders_however_files_are_named reports_what_it_does_not_grade takes_only_the_starters_of_a_clone \
    takes_what_make_submit_makes takes_a_canvas_download takes_a_moodle_download opens_wrappers_but_not_students \
    takes_a_later_download_over_an_earlier refuses_paths_and_links_that_lead_out refuses_huge_and_damaged_archives \
    keeps_apart_names_that_are_not_text flags_what_is_dated_after_it_was_due keeps_what_is_replaced_or_withdrawn \
    never_takes_part_of_a_class refuses_wrong_usage; do
    check "${test//_/ }" $test
done
