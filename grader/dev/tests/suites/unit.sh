#!/usr/bin/env bash
# The CUnit tests in grader/dev/tests/unit.
. grader/dev/tests/lib.sh

check "unit tests" build/tests/unit
