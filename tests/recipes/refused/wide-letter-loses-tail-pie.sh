#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "in a PIE, a wide string loses the letter that it shared with another string; its first letter reads as a whole narrow string, and the new terminator as padding"}
cat > a/m.c <<'E'
#include <stdio.h>
#include <wchar.h>
const wchar_t *units[] = {L"s", L"ms"};
int main(int n, char **v) { for (int i = 0; i <= n; i++) printf("[%ls]\n", units[i]); }
E
sed 's/L"ms"/L"m"/' a/m.c > b/m.c
for s in a b; do (cd $s && gcc -O2 m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
