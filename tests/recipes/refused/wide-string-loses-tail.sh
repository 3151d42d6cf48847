#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a wide string loses its newline, which the linker had shared with another string"}
cat > x.c <<'E'
#include <wchar.h>
int main(void) { wprintf(L"\n"); wprintf(TEXT); wprintf(L"\n"); }
E
gcc -O2 '-DTEXT=L"done\n"' x.c -o a/out
gcc -O2 '-DTEXT=L"done"' x.c -o b/out
[ "$(a/out | wc -c)" != "$(b/out | wc -c)" ]
