#!/usr/bin/env bash
# Gradescope runs this for each submission, as root. What it prints is shown to staff only.
set -u
results=/autograder/results/results.json
mkdir -p /autograder/results
chmod go= /autograder

# This stays if grading fails. It has no score, since a fault of the grader is not the student's zero.
cat >"$results" <<'END'
{"output": "The grader failed before it could mark this. That says nothing about your code: submit it again, or tell your instructor.",
 "output_format": "text", "stdout_visibility": "hidden"}
END

cd /opt/warpbook || exit
marks=$(mktemp -d)
trap 'rm -rf "$marks"' EXIT
# One job at a time fits in Gradescope's smallest container.
WARPBOOK_CACHE=/var/cache/warpbook build/bin/warpbook class /autograder/submission --out "$marks" \
    --backend virtual --jobs 1 --for-gradescope "$results"
