#!/bin/sh
# Rebuilds the fixtures of the prover's tests. Needs clang and ld.lld, here of LLVM 19.
set -eu
cd "$(dirname "$0")"

for side in 0 1; do
    for arch in x86_64 aarch64; do
        clang --target="$arch-linux-gnu" -DSECOND="$side" -c "$arch.S" -o "$arch-$side.o"
        ld.lld -shared -z max-page-size=4096 "$arch-$side.o" -o "$arch-$side.so"
    done
done

debug() {
    clang --target=x86_64-linux-gnu -gdwarf-4 -g0 -ffile-prefix-map="$PWD"=. -DSECOND="$1" -DSTALE="$2" -c debug.S -o "debug-$3.o"
}
debug 0 0 first
debug 1 0 second
debug 1 LINES stale-lines
debug 1 LIST stale-list
debug 1 SINGLE stale-single
debug 1 SCOPE stale-scope
