#!/usr/bin/env bash
# doctor.sh WARPBOOK: really uses each thing that the lessons need, and says how to mend what fails.
# A line starts with "ok", "absent" for something optional that is not installed, or "FAIL". Any FAIL gives status 2.
set -u
warpbook=$1
probes=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A cached build would hide a compiler that has broken since.
export WARPBOOK_CACHE=$scratch/cache
failures=0

report() { printf '%-7s%-19s%s\n' "$1" "$2" "$3"; }
remedy() { fold -s -w 74 <<<"$1" | sed 's/ *$//; s/^/                          /'; }
ok() { report ok "$@"; }
absent() { report absent "$1" "$2" && remedy "$3"; }
failed() { report FAIL "$1" "$2" && remedy "$3" && failures=$((failures + 1)); }

has() { command -v "$1" >/dev/null; }
# Runs a command, and keeps what it printed in $said.
try() {
    has "$1" || { said="$1: not found" && return 1; }
    said=$("$@" 2>&1 </dev/null)
}
complaint() { grep -m 1 -iE 'error|cannot|not found' <<<"$said" || grep -m 1 '[a-z]' <<<"$said" || echo "it failed in silence"; }
compile() { try "${CC:-cc}" "$probes/$1.c" -o "$scratch/$1" "${@:2}"; }

# The numbers of the lessons that have an exercise with this library, one a line.
lessons_using() {
    grep -ls "\"libraries\".*\"$1\"" "$probes"/../../../lessons/*/*/exercise.json | sed -E 's|.*/lessons/0*([0-9]+)-.*|\1|' | uniq
}
needed_by() { echo "Lessons that need it: $(lessons_using "$1" | paste -sd , | sed 's/,/, /g')."; }
setup_for() { echo "make setup lesson$(lessons_using "$1" | head -n 1)"; }

check_c_compiler() {
    if compile jansson -ljansson && try "$scratch/jansson"; then
        ok "C compiler" "$("${CC:-cc}" --version | head -n 1), with Jansson $said"
    else
        failed "C compiler" "$(complaint)" "The grader needs a C compiler and Jansson. Run: make setup lesson0"
        return 1
    fi
}

check_virtual_gpu() {
    if try "$warpbook" run --backend virtual "$probes/kernel.cu"; then
        ok "virtual GPU" "ran a kernel built by $(grep '^clang version' <<<"$said")"
    else
        failed "virtual GPU" "$(complaint)" "It sets the mark, and needs clang and llvm 14 or later, and g++. Run: make setup lesson0"
    fi
}

# The program prints the CUDA versions of the driver and the toolkit, then the card or the error.
check_card() {
    local driver toolkit outcome
    try "$scratch/kernel"
    read -r driver toolkit outcome <<<"$said"
    if [ "$driver" = 0.0 ]; then
        absent driver "no NVIDIA driver is loaded" "You need none: the virtual GPU grades everything. On a cluster, try a GPU node. Under WSL, the driver is installed in Windows."
        return
    elif [ "$outcome" = cudaErrorInsufficientDriver ] || [ "$outcome" = cudaErrorUnsupportedPtxVersion ]; then
        failed driver "it supports CUDA $driver, but the toolkit is $toolkit" "Update the driver, or install a toolkit no newer than $driver."
        return
    fi
    ok driver "supports CUDA $driver, and the toolkit is $toolkit"
    case $outcome in
    cudaErrorNoDevice) absent card "the driver sees none" "On a cluster, ask the scheduler for one. Otherwise look at CUDA_VISIBLE_DEVICES." ;;
    cudaErrorNoKernelImageForDevice) failed card "toolkit $toolkit does not build for this card" "Install a toolkit of the card's own time, or use BACKEND=virtual." ;;
    "ran on "*) check_gpu_back_end "$outcome" ;;
    *) failed card "$said" "See whether nvidia-smi works, and whether another program fills the card. After a driver update, restart. Meanwhile use BACKEND=virtual." ;;
    esac
}

check_gpu_back_end() {
    if try "$warpbook" run --backend gpu "$probes/kernel.cu"; then ok card "a kernel $1"
    else failed card "$(complaint)" "A plain nvcc build runs, but Warpbook's does not. Meanwhile use BACKEND=virtual."; fi
    if ! has compute-sanitizer; then
        absent "Compute Sanitizer" "not on PATH" "It comes with the CUDA toolkit, and names mistakes on the card."
    elif try compute-sanitizer --error-exitcode 1 "$scratch/kernel"; then
        ok "Compute Sanitizer" "checked a kernel"
    else
        failed "Compute Sanitizer" "$(complaint)" "Use the one that came with this toolkit. Under WSL, turn on the GPU debugger interface in Windows."
    fi
}

check_toolkit() {
    if ! has nvcc; then
        absent nvcc "not on PATH" "You need it only to run on a real card. If the CUDA toolkit is installed, add /usr/local/cuda/bin to PATH, or load its module."
    elif try nvcc "$probes/kernel.cu" -o "$scratch/kernel"; then
        ok nvcc "built a kernel; $(nvcc --version | grep -o 'release [0-9.]*')"
        check_card
    else
        failed nvcc "$(complaint)" "If it refuses this gcc, name an older one: export NVCC_PREPEND_FLAGS='-ccbin g++-12'"
    fi
}

check_mpi() {
    if ! has mpicc || ! has mpirun; then
        absent MPI "no mpicc or mpirun" "$(needed_by mpi) To install Open MPI, run: $(setup_for mpi)"
    elif CC=mpicc compile ranks && OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 try timeout 60 mpirun --oversubscribe \
        --mca btl self,vader --mca pml ob1 -n 2 "$scratch/ranks" && [[ $said == *"2 ranks"* ]]; then
        ok MPI "two ranks talked, under $(mpirun --version | head -n 1)"
    else
        failed MPI "$(complaint)" "mpicc and mpirun must come from one Open MPI. On a cluster, load its module. Otherwise run: $(setup_for mpi)"
    fi
}

check_gmp() {
    if ! compile gmp -lgmp; then absent GMP "no gmp.h or libgmp" "$(needed_by gmp) Run: $(setup_for gmp)"
    elif try "$scratch/gmp"; then ok GMP "$said"
    else failed GMP "$(complaint)" "The library that loads is not the one that was linked. Look at LD_LIBRARY_PATH."; fi
}

check_sandbox() {
    if try "$warpbook" class --check-sandbox; then ok sandbox "$said"
    else absent sandbox "none works" "Only instructors need one, to grade a class; ${said#warpbook: }"; fi
}

check_book_tools() {
    if try pandoc -o "$scratch/page.html" <(echo Warpbook) && try weasyprint "$scratch/page.html" "$scratch/page.pdf"; then
        ok book "made a PDF with $(pandoc --version | head -n 1) and WeasyPrint"
    else
        absent book "no working Pandoc and WeasyPrint" "Only make docs needs them. Run: make setup docs"
    fi
}

check_c_compiler && compiler_works=yes
if [ -x "$warpbook" ]; then check_virtual_gpu
else failed warpbook "the command could not be built" "The compiler's words are in build/doctor.log. Run: make setup lesson0"; fi
check_toolkit
check_mpi
[ -z "${compiler_works-}" ] || check_gmp
[ ! -x "$warpbook" ] || check_sandbox
check_book_tools

if [ "$failures" = 0 ]; then
    printf '\nNothing is broken.\n'
else
    printf '\n%s failed. Without root or apt, see docs/install.md.\n' "$failures"
    exit 2
fi
