#!/usr/bin/env bash
# Rebuilds a.o and b.o: two runs of one command, which clang 13.0.0 answers differently about once in fifty.
# usage: CLANG=path/to/clang-13 testdata/real/build.sh
set -euo pipefail
cd "$(dirname "$0")/../src"
compile() { "${CLANG:?set CLANG to clang 13.0.0}" -O2 -g -ffile-prefix-map="$PWD"=. -c arglist.c -o "../real/$1"; }
compile a.o
for _ in {1..2000}; do
    compile b.o
    cmp -s ../real/a.o ../real/b.o || exit 0
done
echo "the output did not vary" >&2
exit 1
