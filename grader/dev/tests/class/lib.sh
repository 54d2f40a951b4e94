# shellcheck shell=bash
# For the suites about classes. They work in a small workbook of their own, in which a submission costs little.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

project=$PWD
lesson=00-first-kernel
workbook=$scratch/workbook
solution=$workbook/solutions/$lesson/subtract-images.cu
export WARPBOOK_CACHE=$project/build/cache

# subtract-images is worth 10 points, of which half are for the second case; query-device is worth 5.
make_small_workbook() {
    local name
    mkdir -p "$workbook"/{lessons,starter,solutions}/$lesson
    cp -R lessons/include "$workbook/lessons"
    for name in subtract-images query-device; do
        cp -R "lessons/$lesson/$name" "$workbook/lessons/$lesson"
        cp "lessons/$lesson/$name/.original" "$workbook/starter/$lesson/$name.cu"
        cp "solutions/$lesson/$name.cu" "$workbook/solutions/$lesson"
    done
    cd "$workbook" || exit
    edit_json "lessons/$lesson/query-device/exercise.json" '.points = 5 | .cases = [{name: "tiny", device: "tiny"}]'
    edit_json "lessons/$lesson/subtract-images/exercise.json" \
        '.points = 10 | .cases = [{name: "small", with: {n: 40}}, {name: "large", with: {n: 300}}]'
}

edit_json() { jq "$2" "$1" >"$1.new" && mv "$1.new" "$1"; }

# put FILE [FROM]: writes a file, with its folders, from another or from standard input.
put() { mkdir -p "$(dirname "$1")" && cat "${2:--}" >"$1"; }

# starting_with STATEMENTS: prints the solution, with these run first.
starting_with() {
    printf '#include <%s.h>\n' signal stdio stdlib unistd
    sed -n '1,/^void subtract_images/p' "$solution"
    printf '%s\n' "$1"
    sed '1,/^void subtract_images/d' "$solution"
}

class() { "$warpbook" class --backend virtual "$@"; }

# Where nothing can isolate, the tests of everything else still run.
if ! "$warpbook" class --check-sandbox >/dev/null 2>&1; then class() { "$warpbook" class --backend virtual --sandbox none "$@"; }; fi
