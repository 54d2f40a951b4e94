# shellcheck shell=sh
# Read by `make setup fermat`.
for_lesson lessons/11-fermat-search
