#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "All signed bytes are equal and one page hash is not, so one signature must be invalid, and macOS on arm64 refuses such a program"}

echo 'int main(void) { return 0; }' > t.c; clang --target=arm64-apple-macos13 -O1 -c t.c
ld64.lld -arch arm64 -platform_version macos 13 13 t.o -o a/out
python3 -c "
d=bytearray(open('a/out','rb').read()); d[-1]^=1; open('b/out','wb').write(d)"
