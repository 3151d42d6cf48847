#!/usr/bin/env bash
# Rebuilds the pair of docs/coverage.md: one source through two releases of clang, for x86-64 Linux.
set -euo pipefail
cd "$(dirname "$0")/../src"
for version in 14 19; do
    "clang-$version" -O2 -g -ffile-prefix-map="$PWD"=. -c ledger.c -o "../coverage/clang-$version.o"
done
