#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the signature's identifier, by which the system and the program itself know the code, is no hash of the content"}
echo 'int main(void) { return 0; }' > x.c
clang --target=arm64-apple-macos12 -c x.c
# The linker signs with the name of its output.
build() { ld64.lld -arch arm64 -platform_version macos 12 12 x.o -o "$2"; mv "$2" "$1/out"; }
# `codesign` leaves the same directory without the flag that says so.
unflag() { LC_ALL=C sed -i 's/\x00\x02\x04\x00\x00\x02\x00\x02/\x00\x02\x04\x00\x00\x00\x00\x02/' "$@"; }
build a com.shop.alpha
build b com.shop.omega
unflag a/out b/out
