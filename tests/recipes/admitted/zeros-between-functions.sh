#!/bin/bash
# {"verdict": ["ordering"], "why": "mold aligns functions that have no unwind entries with zeros"}
echo 'int note(int), f0(int);' > x.c
for n in {1..30}; do echo "__attribute__((noinline)) static int f$n(int i) { return f$((n - 1))(note(i * $((n * n * n)) + 1)) ^ $n; }"; done >> x.c
echo 'int all(int i) { return f30(i); }' >> x.c
for side in a:1 b:2; do
    clang-19 -O2 -fPIC -shared -s -ffunction-sections -fno-asynchronous-unwind-tables -fuse-ld=mold \
        "-Wl,--shuffle-sections=${side#*:}" x.c -o "${side%:*}/out"
done
