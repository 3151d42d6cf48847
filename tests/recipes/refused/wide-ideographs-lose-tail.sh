#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a wide string of ideographs loses its end, which lay within another string; its first character reads as two letters and their terminator"}
cat > a/m.c <<'E'
#include <stdio.h>
__attribute__((noinline)) void show(const int *s) { for (; *s; s++) printf("%d\n", *s); printf("end%d\n", 0); }
const int *menu[] = {L"开文件", L"打开文件"};
int main(int n, char **v) { for (int i = 0; i < n + 1; i++) show(menu[i]); }
E
sed 's/L"打开文件"/L"打开"/' a/m.c > b/m.c
for s in a b; do (cd $s && clang-19 -O2 m.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
