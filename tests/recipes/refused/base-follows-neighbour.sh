#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another array is indexed, and the neighbour that holds the base moves before it"}
echo 'int n[4] = {1}, red[4] = {3}, blue[4] = {20}; int get(long i) { return red[i - 1]; }' > a/x.c
echo 'int red[4] = {3}, n[4] = {1}, blue[4] = {20}; int get(long i) { return blue[i - 1]; }' > b/x.c
echo 'extern int red[], blue[]; int get(long);
int main(void) { __builtin_printf("%d %d %d", get(1), red[0], blue[0]); }' > m.c
clang-19 -O2 -fno-pie -no-pie a/x.c m.c -o a/out
clang-19 -O2 -fno-pie -no-pie b/x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
