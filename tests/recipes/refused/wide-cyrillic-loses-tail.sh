#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a wide string with no ASCII letters loses its newline, which the linker had shared"}
cat > x.c <<'E'
#include <stdio.h>
__attribute__((noinline, weak)) void show(const __WCHAR_TYPE__ *p) { while (*p) printf("%02x", *p++); putchar('|'); }
int main(void) { show(L"\n"); show(TEXT); }
E
aarch64-linux-gnu-gcc -O2 -s '-DTEXT=L"готово\n"' x.c -o a/out
aarch64-linux-gnu-gcc -O2 -s '-DTEXT=L"готово"' x.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
