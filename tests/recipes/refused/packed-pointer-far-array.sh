#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an unaligned pointer names another array, which took the place of the first across a large one"}
cat > x.c <<'E'
int printf(const char *, ...);
#define DEFINE_low const int low[4] = {1, 2, 3, 4};
#define DEFINE_high const int high[24] = {5, 6, 7, 8};
#define DEFINE_(name) DEFINE_##name
#define DEFINE(name) DEFINE_(name)
DEFINE(OTHER) const int big[2000] = {9}; DEFINE(ONE)
struct __attribute__((packed)) { char tag; const int *row; } choice = {1, ONE};
void show(const int *row) { printf("%d\n", *row); }
void (*volatile call)(const int *) = show;
int main(void) { call(choice.row); call(big); call(low); call(high); }
E
build() { gcc -O2 -fno-pie -no-pie -B/usr/lib/llvm-19/bin -fuse-ld=lld x.c "$@"; }
build -DONE=low -DOTHER=high -o a/out
build -DONE=high -DOTHER=low -o b/out
[ "$(a/out)" != "$(b/out)" ]
