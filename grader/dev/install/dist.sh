#!/usr/bin/env bash
# dist.sh WARPBOOK: packs the sources of a release, with the starters untouched. It needs no git.
set -euo pipefail

name=warpbook-$("$1" --version | cut -d ' ' -f 2)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

"$1" init --standalone --from . "$stage/$name" | sed -n '/^Took/p'
rm "$stage/$name/.workbook.json"
for withheld in solutions grader/tests grader/dev/{tests,bench,fuzz} .ci .clang-tidy; do
    [ ! -e "$withheld" ] || cp -R "$withheld" "$stage/$name/$withheld"
done
tar --create --gzip --file "build/$name.tar.gz" --directory "$stage" --sort name --owner 0 --group 0 --numeric-owner "$name"
echo "Wrote build/$name.tar.gz"
