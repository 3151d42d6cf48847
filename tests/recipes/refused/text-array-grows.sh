#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a constant array of text grows, and its end pointer with it"}
cat > x.cc <<'E'
#include <cstdio>
static const char name[SIZE] = "hello";
static const long small[] = {4, 5, -6};
alignas(64) static const int large[16] = {9, 8};
void field() { for (char c : name) putchar(c ? c : '.'); }
void one(int i) { printf("%ld", small[i]); }
void other(int i) { printf("%d", large[i]); }
int main() { field(); one(1); other(1); }
E
g++ -O0 -s -DSIZE=16 x.cc -o a/out
g++ -O0 -s -DSIZE=32 x.cc -o b/out
[ "$(a/out)" != "$(b/out)" ]
