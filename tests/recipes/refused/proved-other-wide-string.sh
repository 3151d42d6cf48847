#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function whose arms were also exchanged returns another wide string, which is equal up to a shared tail"}
cat > x.c <<'E'
#include <wchar.h>
#if A
const wchar_t *name(int x) { if (x) return L"mode is: read"; else return 0; }
#else
const wchar_t *name(int x) { if (!x) return 0; else return L"mode is: exec"; }
#endif
E
cat > m.c <<'E'
#include <wchar.h>
const wchar_t *name(int);
int main(void) { wprintf(L"mode is: read"); wprintf(L"mode is: exec"); wprintf(L"read"); wprintf(L"exec"); wprintf(name(1)); }
E
clang-19 -O0 -DA=1 m.c x.c -o a/out
clang-19 -O0 -DA=0 m.c x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
