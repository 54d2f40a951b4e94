#!/usr/bin/env bash
# Lesson 7: honest and dishonest timings, what waiting costs the host, and the two histograms.
source grader/dev/bench/card.sh
lesson=07-timing-histograms
build_for_card three-timings $lesson lessons/$lesson/examples/three-timings.cu
build_for_card waiting $lesson lessons/$lesson/examples/waiting.cu
build_for_card histograms $lesson grader/dev/bench/timing/histograms.cu \
    solutions/$lesson/{honest-timer,atomic-histogram,shared-histogram}.cu
build/bench/three-timings
build/bench/waiting
build/bench/waiting block
build/bench/histograms
