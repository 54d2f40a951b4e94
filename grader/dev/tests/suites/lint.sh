#!/usr/bin/env bash
# The checks of `make lint` notice faults, in a project of a few lines.
source grader/dev/tests/lib.sh
unset MAKEFLAGS MAKELEVEL
project=$PWD

# put FILE LINE...
put() { mkdir -p "$(dirname "grader/$1")" && printf '%s\n' "${@:2}" >"grader/$1"; }

small_project() {
    cd "$(mktemp -d "$scratch/XXXXXX")"
    put base/low.h 'int low(void);'
    put base/low.c '#include "base/low.h"' 'int low(void) { return 1; }'
    put course/high.h 'int high(void);'
    put course/high.c '#include "course/high.h"' '#include "base/low.h"' 'int high(void) { return low(); }'
    cp "$project"/.clang-{format,tidy} .
    cp "$project/grader/build.mk" grader
    mkdir -p grader/dev/scripts
    cp "$project"/grader/dev/scripts/{lint,layers}.sh grader/dev/scripts
    git init -q .
}
layers() { bash grader/dev/scripts/layers.sh; }
lint() { bash grader/dev/scripts/lint.sh "$@"; }

sees_upward_uses() {
    small_project
    put gpu/checks/races.h '#include "gpu/engine/warp.h"'
    put gpu/engine/warp.h '#include "base/low.h"'
    exits 0 layers
    put gpu/engine/step.h '#include "../checks/races.h"'
    put gpu/vgpu.h '#include <course/high.h>'
    put gpu/ptx/lexer.h '#include "high.h"'
    put base/sly.c 'int high(void);' 'int sly(void) { return high(); }'
    put gpu/novel/idea.h ''
    exits 1 layers
    says "gpu/engine/step.h uses gpu/checks/races.h, which is above it"
    says "gpu/vgpu.h uses course/high.h"
    says "gpu/ptx/lexer.h uses course/high.h"
    says "base/sly.c uses course/high.c, which is above it (high)"
    says "gpu/novel/idea.h is in no layer"
}
check "an include or a call that points upward, and a folder in no layer" sees_upward_uses

sees_circles() {
    small_project
    put base/a.c 'int b(void);' 'int a(void) { return b(); }'
    put base/b.c 'extern int c;' 'int b(void) { return c; }'
    put base/c.c 'int a(void), c;' 'int d(void) { return a(); }'
    put course/x.h '#include "course/y.h"'
    put course/y.h '#include "x.h"'
    exits 1 layers
    for step in "a.c uses base/b.c (b)" "b.c uses base/c.c (c)" "c.c uses base/a.c (a)"; do says "$step"; done
    says "course/x.h uses course/y.h"
    rm grader/base/c.c grader/course/y.h # The object that is left behind must not count.
    exits 0 layers
}
check "a circle of objects, and one of headers" sees_circles

# refuses TEXT FILE LINE...
refuses() {
    put "${@:2}"
    exits 1 lint "grader/$2"
    says "$1"
    rm "grader/$2"
}
each_tool_can_fail() {
    small_project
    exits 0 lint grader/base/low.c
    refuses clang-format base/bad.c 'int   wide;'
    refuses unused-parameter base/bad.c 'int f(int x) { return 1; }'
    refuses misc-redundant-expression base/bad.c 'int f(int x) { return x && x; }'
    refuses SC2164 base/bad.sh '#!/bin/sh' 'cd nowhere'
    exits 2 lint grader/base/mistyped.c
    rm grader/dev/scripts/layers.sh
    echo $'#!/bin/sh\necho "A circle"\nexit 1' >grader/dev/scripts/layers.sh
    exits 1 lint
    says "A circle"
}
check "lint fails when any one of its tools does" each_tool_can_fail
