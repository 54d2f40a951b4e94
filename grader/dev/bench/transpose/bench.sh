#!/usr/bin/env bash
# Lesson 4: four of its solutions and cublasSgeam, as shares of a device-to-device copy.
source grader/dev/bench/card.sh
lesson=04-tiled-transpose
objects=()
for step in naive-transpose shared-tile padded-tile tuned-transpose; do
    # The steps use the same names, so each is renamed to share one program.
    name=${step/-/_}
    build_for_card $step.o $lesson -c "-Dtranspose=$name" "-Dtranspose_tiles=${name}_tiles" solutions/$lesson/$step.cu
    objects+=("build/bench/$step.o")
done
build_for_card transpose $lesson -Igrader/course grader/dev/bench/transpose/beside-cublas.cu "${objects[@]}" -lcublas
build/bench/transpose build/bench/transpose-speed.tsv
