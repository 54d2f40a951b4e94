#!/usr/bin/env bash
# warpbook run as a command: its arguments, streams, exit status and report, and what it builds again.
# shellcheck source=grader/dev/tests/lib.sh
. grader/dev/tests/lib.sh

export WARPBOOK_CACHE=$PWD/build/cache
cases=$PWD/grader/dev/tests/cases
cd "$scratch" || exit
run() { "$warpbook" run --backend virtual "$@"; }

cat >overrun.cu <<'END'
#include <stdio.h>
__global__ void fill(int *v) {
    v[threadIdx.x] = 1; // café
}
int main() {
    int *v;
    cudaMalloc(&v, 8);
    fill<<<1, 3>>>(v);
    cudaFree(v);
    puts("done");
}
END

findings() { jq -c '[.findings[] | [.kind, .severity, .file, .line]]' report.json; }

reports_a_finding() {
    exits 1 run --json report.json overrun.cu
    says "overrun.cu:3: error: Thread 2 wrote"
    same "$(findings)" '[["out-of-bounds","error","overrun.cu",3]]'
    same "$(run overrun.cu 2>/dev/null)" "done"
}

reads_files_as_they_are_saved() {
    local name folder="my \$work, 'lab' #2"
    mkdir "$folder"
    { printf '\357\273\277' && sed 's/$/\r/' overrun.cu; } >"$folder/from windows.CU"
    iconv -f UTF-8 -t UTF-16 overrun.cu >"$folder/wide.cu"
    iconv -f UTF-8 -t LATIN1 overrun.cu >"$folder/naïve.cu"
    for name in "$folder"/*; do
        exits 1 run --json report.json "$name"
        same "$(jq -r '.findings[] | "\(.kind) \(.file):\(.line)"' report.json)" "out-of-bounds $name:3"
    done
}

passes_input_arguments_and_failure_through() {
    cat >echo.cu <<'END'
#include <stdio.h>
int main(int argc, char **argv) {
    int n;
    scanf("%d", &n);
    printf("%d [%s] [%s] %s\n", n, argv[1], argv[2], WORD);
    return n;
}
END
    exits 0 run '-DWORD="a b"' echo.cu -- --profile "c d" <<<0
    same "$output" "0 [--profile] [c d] a b"
    exits 1 run '-DWORD="a b"' echo.cu -- x y <<<7
    says "exited with status 7"
}

builds_several_files_and_notices_a_changed_header() {
    mkdir include
    echo '__device__ inline int scaled(int *v) { return 2 * v[0]; }' >include/scale.cuh
    cat >kernel.cu <<'END'
#include "scale.cuh"
__global__ void scale(int *v) { *v = scaled(v); }
extern "C" void launch(int *v) { scale<<<1, 1>>>(v); }
END
    cat >main.c <<'END'
#include <cuda_runtime.h>
#include <math.h>
void launch(int *v), show(int n);
int main(void) {
    int n = sqrt(49), *v;
    cudaMalloc((void **)&v, sizeof n);
    cudaMemcpy(v, &n, sizeof n, cudaMemcpyHostToDevice);
    launch(v);
    cudaMemcpy(&n, v, sizeof n, cudaMemcpyDeviceToHost);
    cudaFree(v);
    show(n);
}
END
    printf '#include <iostream>\nextern "C" void show(int n) { std::cout << n; }\n' >show.cpp
    exits 0 run -Iinclude -lm -lcudart main.c kernel.cu show.cpp
    same "$output" 14
    sed -i 's/2 \*/3 */' include/scale.cuh
    exits 0 run -Iinclude -lm -lcudart main.c kernel.cu show.cpp
    same "$output" 21
    sed -i 's/v\[0\]/v[1]/' include/scale.cuh
    exits 1 run --json report.json -Iinclude main.c kernel.cu show.cpp
    same "$(findings)" '[["out-of-bounds","error","include/scale.cuh",1]]'
    exits 1 run -Iinclude main.c kernel.cu
    says "main.c:3: error: The program needs show"
}

builds_nothing_twice() {
    printf '#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[0]); }\n' >self.cu
    local program inode
    program=$(run self.cu)
    inode=$(stat -c %i "$program")
    touch self.cu
    same "$(stat -c %i "$(run self.cu)")" "$inode"
}

profiles_worst_first() {
    exits 0 run --profile --json report.json "$cases/counters/transpose-tiled.cu"
    [[ $(grep -A2 "worst first" <<<"$output" | tail -n 1) =~ shared\ load\ +2048\ +63488\ conflicts\ +0\ .*cu:21 ]]
    same "$(jq -c '[.kernels[].name]' report.json)" '["transposeTiled"]'
}

refuses_wrong_usage() {
    exits 2 run
    exits 2 run absent.cu
    says "there is no file absent.cu"
    exits 2 run overrun.cu 100
    says "arguments go after --"
    exits 2 run --device voodoo overrun.cu
    says laptop-2009
    exits 2 run --json overrun.cu overrun.cu
    says "would write over"
    exits 2 run -lnothing-of-this-name overrun.cu
    says nothing-of-this-name
    WARPBOOK_CLANG=/nonexistent exits 2 run overrun.cu
    says WARPBOOK_CLANG
}

only_warns_of_a_launch_that_is_tried_again() {
    echo '__global__ void k() {}
          int main(int argc, char **) {
              for (int threads = 2048; threads > 512 * argc; threads /= 2) {
                  k<<<1, threads>>>();
                  if (cudaGetLastError() == cudaSuccess) break;
              }
          }' >retry.cu
    exits 0 run retry.cu
    says "warning: The launch was refused"
    exits 1 run retry.cu -- gives-up
    says "error: The launch was refused"
}

says_when_the_toolkit_has_no_card() {
    mkdir toolkit
    printf '#!/bin/sh\nexit 1\n' >toolkit/nvcc
    chmod +x toolkit/nvcc
    echo 'int puts(const char *); int main(void) { puts("hello"); }' >plain.c
    # The cache remembers that it was said, and other suites share theirs.
    with_no_card() {
        WARPBOOK_CACHE=$scratch/unused CUDA_VISIBLE_DEVICES='' PATH=$PWD/toolkit:$PATH "$warpbook" run plain.c >out 2>messages
    }
    with_no_card
    same "$(wc -l <out) $(wc -l <messages)" "1 1"
    grep -q "Using the virtual GPU alone" messages
    with_no_card
    same "$(wc -l <out) $(wc -l <messages)" "1 0"
}

allows_variables_named_like_system_calls() {
    echo '#include <stdio.h>
          int send, recv, poll, close, socket, connect, raise, data_start, etext;
          __global__ void greet() { printf("hello"); }
          int main() { greet<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >names.cu
    exits 0 run names.cu
    says hello
}

stops_an_endless_kernel_and_offers_more_steps() {
    echo '__global__ void spin(int *out, int step) { int i = 0; while (i < 9) i += step; *out = i; }
          int main() { int *out; cudaMalloc(&out, 4); spin<<<1, 1>>>(out, 0); cudaFree(out); }' >spin.cu
    exits 1 run spin.cu
    says "spin.cu:1: error: Thread 0 never leaves this loop"
    exits 1 run --steps 100000 spin.cu
    says "spin.cu:1: error: \`spin\` was still running"
    says "as with --steps"
}

for test in allows_variables_named_like_system_calls stops_an_endless_kernel_and_offers_more_steps \
    reports_a_finding reads_files_as_they_are_saved passes_input_arguments_and_failure_through \
    builds_several_files_and_notices_a_changed_header builds_nothing_twice profiles_worst_first refuses_wrong_usage \
    only_warns_of_a_launch_that_is_tried_again says_when_the_toolkit_has_no_card; do
    check "${test//_/ }" "$test"
done
