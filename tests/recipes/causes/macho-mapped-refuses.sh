#!/bin/bash
# {"verdict": ["semantic"], "flags": ["--map-path", "/build/one=/build/the-second"], "names": ["plugins"], "why": "The search path differs beyond the prefix"}
echo 'int seven(void) { return 7; }' > t.c
clang --target=arm64-apple-macos13 -c t.c
link() { ld64.lld -arch arm64 -platform_version macos 13 13 -dylib t.o -install_name "$2/t.dylib" -rpath "$2/$3" -o "$1/out"; }
link a /build/one lib
link b /build/the-second plugins
