#!/bin/sh
# Rebuilds the archives and universal files here, with LLVM 19.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

compile() { # target, output, source
    echo "$3" | clang++-19 --target="$1" -O0 -fno-ident -fno-asynchronous-unwind-tables -x c++ -c - -o "$2"
}
twice='inline int twice(int x) { return 2 * x; }'

for pair in darwin:arm64-apple-macos11 coff:x86_64-w64-mingw32; do
    format=${pair%:*} target=${pair#*:}
    compile "$target" one.o "$twice int one() { return twice(1); }"
    compile "$target" a-member-with-a-long-name.o "$twice int two() { return twice(2); }"
    compile "$target" rival.o "int one() { return 3; }"
    llvm-ar-19 rcD --format="$format" "$format-forward.a" one.o a-member-with-a-long-name.o rival.o
    llvm-ar-19 rcD --format="$format" "$format-reordered.a" a-member-with-a-long-name.o one.o rival.o
    llvm-ar-19 rcD --format="$format" "$format-rivals.a" rival.o one.o a-member-with-a-long-name.o
done

compile x86_64-apple-macos11 intel.o 'int answer() { return 42; }'
compile arm64-apple-macos11 arm.o 'int answer() { return 42; }'
compile arm64-apple-macos11 changed.o 'int answer() { return 43; }'
universal() { llvm-lipo-19 -create intel.o "$2" -segalign x86_64 10 -segalign arm64 10 -output "$1"; }
universal universal.o arm.o
universal universal-changed.o changed.o
llvm-lipo-19 -create intel.o -segalign x86_64 10 -output universal-intel.o

cp ./*.a universal*.o "$here"
