#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two nameless tables trade places, far after the base that names the other"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
cat > blue.c <<'E'
int blue[4] = {5, 6, 7, 8}; int b1(int i) { return blue[i] + 1; } int b2(int i) { return i * 11; } int b3(int i) { return i / 5; }
E
cat > main.c <<'E'
int printf(const char *, ...);
extern int red[4], blue[4];
int before[200] = {1};
__attribute__((noipa)) int get(long code) { return TABLE[code - '0']; }
int main(void) { printf("%d", get('1')); }
E
cat > red.c <<'E'
int red[4] = {1, 2, 3, 4}; int r1(int i) { return red[i]; } int r2(int i) { return i * 7; } int r3(int i) { return i / 3; }
E
i686-linux-gnu-gcc -w -O2 -s -fno-pie -no-pie -DTABLE=red main.c red.c blue.c -o a/out
i686-linux-gnu-gcc -w -O2 -s -fno-pie -no-pie -DTABLE=blue main.c blue.c red.c -o b/out
differ i686
