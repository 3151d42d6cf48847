#!/bin/bash
# {"verdict": ["metadata"], "avoids": ["prefix-map"], "why": "ThinLTO numbers its .dwo files in the order of linking"}
echo '__attribute__((noinline)) int f(int x) { return x * 3; }' >x.c
echo '__attribute__((noinline)) int g(int x) { return x + 9; }' >y.c
echo 'int f(int), g(int); int main(int c, char **v) { return f(c) + g(c) - 13; }' >m.c
F=(-O2 -g -gsplit-dwarf -flto=thin)
clang-19 "${F[@]}" -c m.c x.c y.c
(cd a && clang-19 "${F[@]}" -fuse-ld=lld ../m.o ../x.o ../y.o -o out)
(cd b && clang-19 "${F[@]}" -fuse-ld=lld ../y.o ../x.o ../m.o -o out)
a/out; b/out
