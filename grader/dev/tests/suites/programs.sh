#!/usr/bin/env bash
# The finished programs of lessons 8 and 11, and the basis that the first of them reads.
source grader/dev/tests/lib.sh

finished() { make -s "$@" FROM=solutions BACKEND=virtual; }

basis_is_current() {
    cc -O2 lessons/08-reductions-scans/program/make-basis.c -lm -o "$scratch/make-basis"
    "$scratch/make-basis" <data/digits.csv | tr , '\n' >"$scratch/made"
    same "$(tr , '\n' <data/digits-basis.csv | paste - "$scratch/made" | awk '($1 - $2) ^ 2 < 1e-11' | wc -l)" 640
}
check "the shipped basis is the one that its program makes" basis_is_current

recognizes() {
    exits 0 finished recognize
    says "GPU: 746 of 797 right"
    says "CPU reference: 746 of 797 right"
    exits 2 finished recognize SIDE=10
    says "must be 8, 16, 24 or 32"
}
check "make recognize has the CPU reference's accuracy" recognizes

# Without make, which hides the program's exit status.
search() {
    local lesson=11-fermat-search folder includes=()
    for folder in lessons/include "lessons/$lesson" "lessons/$lesson"/*/; do includes+=("-I$folder"); done
    "$warpbook" run --backend virtual "${includes[@]}" "lessons/$lesson/program/search.cu" "solutions/$lesson"/*.cu -lgmp -- "$@"
}

finds_a_prime() {
    exits 0 finished fermat B=102 M=6 VERIFY=1
    says "102^64 + 1 is a probable prime."
    says "The residue equals mpz_powm's."
    says "50%,"
    says "FFT square"
    exits 0 finished fermat B=2 M=3 VERIFY=0
    lacks "mpz_powm"
}
check "make fermat finds a prime, with its progress and its division of time" finds_a_prime

finds_composites() {
    exits 0 search 2 5 --verify
    says "2^32 + 1 is composite."
    says "Residue, lowest 64 bits: 00000000b48b4570" # 3^(2^32) modulo 2^32 + 1 is 3029026160.
    exits 0 search 1000000 4 --verify
    says "composite."
    says "equals mpz_powm's"
}
check "composites have mpz_powm's residue" finds_composites

stops_when_unsafe() {
    exits 1 search 1000000000 4
    says "is unsafe"
    lacks "composite"
}
check "the search stops when rounding is unsafe" stops_when_unsafe

refuses() {
    exits 1 search 7 5
    says "b must be even"
    exits 1 search 10 23
    says "m must be a whole number from 3 to 22"
    exits 1 search "" ""
    says "make fermat B=102 M=6"
    mkdir -p "$scratch/my answers/11-fermat-search"
    cp lessons/11-fermat-search/residue-value/.original "$scratch/my answers/11-fermat-search/residue-value.cu"
    exits 2 make -s fermat B=102 M=6 FROM="$scratch/my answers" BACKEND=virtual
    says "residue-value does not pass yet"
}
check "the search refuses bad numbers and unfinished answers" refuses
