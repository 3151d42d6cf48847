#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "with a frame that only one path makes, a tail call lies after a call of abort, and names another function, which the new link order puts next"}
cat > x.c <<'E'
void abort(void); int puts(const char *), left(int), right(int);
int run(int x, int y) { if (x < 0) { if (y) abort(); puts("negative"); return 1; } return ONE(x); }
E
echo 'int left(int x) { return x + 1; }' > l.c
echo 'int right(int x) { return x * 9; }' > r.c
printf '%s\n' 'int printf(const char *, ...), run(int, int); int main(void) { printf("%d\n", run(1, 1)); }' > main.c
gcc -Os -fno-omit-frame-pointer -DONE=left main.c x.c l.c r.c -o a/out
gcc -Os -fno-omit-frame-pointer -DONE=right main.c x.c r.c l.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
