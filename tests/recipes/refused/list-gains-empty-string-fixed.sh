#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a list of strings gains an empty one in front, at a fixed address"}
cat > x.c <<'E'
const long pad[4] = {3, 0, 10, 1};
const void *const ends[] = {pad, pad + 4};
const char *const list[] = {FIRST "word", 0};
int puts(const char *);
void show(const char *const *p) { for (; *p; p++) puts(*p); }
int main(void) { show(list); }
E
gcc -O0 -fno-pie -no-pie -s -Wl,--gc-sections -DFIRST= x.c -o a/out
gcc -O0 -fno-pie -no-pie -s -Wl,--gc-sections '-DFIRST="",' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
