#!/usr/bin/env bash
# Lesson 10: what pinned memory and a pipeline of chunks gain.
source grader/dev/bench/card.sh
build_for_card overlap 10-streams grader/dev/bench/streams/overlap.cu solutions/10-streams/chunk-pipeline.cu
build/bench/overlap
