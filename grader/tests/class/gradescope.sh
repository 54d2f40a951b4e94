#!/usr/bin/env bash
# Keeps a released path working.
exec bash "$(dirname "$0")/../../dev/tests/class/gradescope.sh" "$@"
