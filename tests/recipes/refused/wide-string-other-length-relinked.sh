#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a wide string loses a letter, another unit has the long one too, with a new link order"}
cat > x.c <<'E'
#include <wchar.h>
void show(const wchar_t *);
void run(void) { show(TEXT); }
E
cat > m.c <<'E'
#include <stdio.h>
#include <wchar.h>
void run(void);
void show(const wchar_t *p) { printf("%ls|", p); }
int main(void) { run(); show(L"10"); }
E
clang-19 -O0 -s '-DTEXT=L"10"' x.c m.c -o a/out
clang-19 -O0 -s '-DTEXT=L"1"' m.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
