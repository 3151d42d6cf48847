#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes another wide literal, which is the start of the first"}
cat > x.c <<'E'
#include <stdio.h>
#include <wchar.h>
void show(const wchar_t *p) { printf("%ls|", p); }
int main(void) { show(L"ab"); show(L"a"); show(TEXT); }
E
clang-19 -O0 '-DTEXT=L"ab"' x.c -o a/out
clang-19 -O0 '-DTEXT=L"a"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
