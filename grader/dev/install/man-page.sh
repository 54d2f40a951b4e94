#!/usr/bin/env bash
# man-page.sh WARPBOOK: prints the man page. Each command's part is its own --help, so the two cannot differ.
set -euo pipefail
warpbook=$1

describe_commands() {
    for name in $("$warpbook" --help | awk '/^  [a-z]/ { print $1 }'); do
        printf '## %s\n\n~~~\n%s\n~~~\n\n' "$name" "$("$warpbook" "$name" --help 2>&1 | sed 's/^usage: //')"
    done
}

describe_commands | sed '/^# COMMANDS$/{n;r /dev/stdin
}' grader/dev/install/warpbook.1.md |
    pandoc --standalone --from markdown-smart --to man --variable footer="$("$warpbook" --version)"
