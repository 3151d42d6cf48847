#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "a function reads another static, whose name differs only in a counter"}
echo 'static int count = 1; int *first(void) { return &count; }' > first.c
echo 'static int count = 2; int *second(void) { return &count; }' > second.c
echo 'int *first(void), *second(void); int main(int n, char **v) { *first() += n; *second() *= 5 * n; __builtin_printf("%d %p", *USE(), v[n] ? first() : v[n + 1] ? 0 : second()); }' > main.c
clang-19 -O2 -flto -fuse-ld=lld -DUSE=first main.c first.c second.c -o a/out
clang-19 -O2 -flto -fuse-ld=lld -DUSE=second main.c second.c first.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
