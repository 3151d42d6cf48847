#!/bin/bash
# {"verdict": ["ordering"], "why": "an index into a thread-local array cannot reach the tables after it, which change places"}
echo 'static __thread int counts[8] = {1}; int count(int i) { return counts[i]++; }
static const char *const names[] = {"one", "two", "three"}; const char *name(int i) { return names[i]; }
static const char *const words[] = {"yes", "no", "maybe"}; const char *word(int i) { return words[i]; }
int main(int n, char **v) { return count(n) + *name(n) + *word(n); }' > x.c
gcc -O2 -fno-inline -fdata-sections -ffunction-sections -c x.c
printf '%s\n' names words main count name word > first
printf '%s\n' words names count name word main > second
clang-19 -fuse-ld=lld -s -Wl,--symbol-ordering-file=first x.o -o a/out
clang-19 -fuse-ld=lld -s -Wl,--symbol-ordering-file=second x.o -o b/out
