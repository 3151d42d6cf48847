#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "the base relocations were removed, and a pointer leads to another function"}
echo 'int red(void) { return 1; }' > red.c
echo 'int blue(void) { return 2; }' > blue.c
cat > main.c <<'X'
int red(void), blue(void);
int (*handler)(void) = USE;
int start(void) { return handler() * 100 + red() * 10 + blue(); }
X
side() { x86_64-w64-mingw32-gcc -O2 -nostdlib -e start  -Wl,--no-insert-timestamp,--image-base=0x140000000 -DUSE=$2 main.c $2.c $3.c -o out.exe; x86_64-w64-mingw32-strip -R .reloc out.exe; mv out.exe $1/out; }
side a red blue; side b blue red
