#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A stripped library no longer exports a function, which changes too.", "names": ["export _step"]}
cat > x.c <<'E'
__attribute__((noinline, visibility(SEEN))) int step(int x) { return x + N; }
int run(int x) { return step(x) * 77; }
E
build() { clang --target=arm64-apple-macos11 -O1 "${@:2}" -c x.c; ld64.lld -arch arm64 -platform_version macos 11 11 -dylib -install_name x x.o -o "$1/out"; llvm-strip "$1/out"; }
build a -DN=1 '-DSEEN="default"'
build b -DN=2 '-DSEEN="hidden"'
