#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the second field of a nameless struct, which a pointer reaches, trades its value with an unused variable, and the link order changes"}
cat > m.c <<'E'
int one(int), two(int), three(int), four(int), five(int);
int main(int n, char **v) { return one(n) + two(n) + three(n) + four(n) + five(n) < 0; }
E
cat > 3.c <<'E'
int printf(const char *, ...);
static struct pair { int first, second; } pair = {3, ONE};
int spare = OTHER;
int first(void) { return pair.first; }
void show(struct pair *it) { printf("%d\n", it->second); }
int three(int n) { show(&pair); return first(); }
E
echo 'static long n = 5; int one(int c) { return n += c; }' > 1.c
echo 'static long n = 7; int two(int c) { return n *= c; }' > 2.c
echo 'int four(int c) { return c + 4; }' > 4.c
echo 'int five(int c) { return c * 5; }' > 5.c
build() { clang-19 -s -B/usr/lib/llvm-19/bin -fuse-ld=lld m.c "$@"; }
build -DONE=41 -DOTHER=42 1.c 2.c 3.c 4.c 5.c -o a/out
build -DONE=42 -DOTHER=41 5.c 4.c 3.c 2.c 1.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
