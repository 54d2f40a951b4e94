# shellcheck shell=sh
# Read by `make setup transpose`.
for_tables
