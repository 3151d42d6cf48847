#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer is bound to another import, whose name differs only in a hash"}
compile=(clang-19 --target=arm64-apple-macos11 -O2 -c)
link=(ld64.lld -arch arm64 -platform_version macos 11.0 11.0)
names=(_ZN3pix4size17h0123456789abcdefE _ZN3pix4size17hfedcba9876543210E)
echo "int ${names[0]}(void) { return 3; } int ${names[1]}(void) { return 4; }" > library.c
"${compile[@]}" library.c && "${link[@]}" -dylib library.o -o library.dylib
for side in "a:${names[0]}" "b:${names[1]}"; do
    echo "int ${side#*:}(void); int (*size)(void) = ${side#*:}; int main(void) { return size(); }" > main.c
    "${compile[@]}" main.c && "${link[@]}" main.o library.dylib -o "${side%:*}/out"
done
