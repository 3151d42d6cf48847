#!/bin/bash
# A loop over a table of pointers, which clang turns into distances.
cat > table.c <<'E'
#include <stdio.h>
#if A
static const int p[] = {1, 2}, q[] = {3, 4};
#define P p
#define Q q
#else
static const int q[] = {3, 4}, p[] = {1, 2};
#define P q
#define Q p
#endif
static const int r[9000] = {[0 ... 8999] = 5}, s[] = {7, 8};
static const int *const table[] = {r, P, Q, s};
__attribute__((noinline)) void show(const int *x) { printf("%d\n", *x); }
int main(int n, char **v) { for (int i = 0; i < n + 2; i++) { if (v[0][i] == 'x') puts("x"); show(table[i]); } }
E
