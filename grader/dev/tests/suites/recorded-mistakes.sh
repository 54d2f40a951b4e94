#!/usr/bin/env bash
# Each learner's mistake is named at its line, and its mended twin raises no finding.
# shellcheck source=grader/dev/tests/recorded.sh
. grader/dev/tests/recorded.sh

check_each is_named_until_mended "$cases"/mistakes/*.cu
