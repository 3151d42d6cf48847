#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two strings are printed in each other's place, with equal immediates"}
cat > support.c <<'E'
#include <stdio.h>
void show_int(int *p) { printf("%d\n", (*p)++); }
void bump(long *p) { printf("%ld\n", ++*p); }
void show_array(const short *p) { printf("%d\n", *p); }
void show_real(double x) { printf("%g\n", x); }
void call(void (*f)(void)) { f(); }
void run(int);
int main(int count, char **words) { run(count == 1 ? 5 : 0); }
E
gcc -O2 -fPIC -c support.c
cat > unit.c <<'E'
#include <stdio.h>
void show_int(int *), bump(long *), show_array(const short *), show_real(double), call(void (*)(void));
#define word0 "word 779"
#define word1 "word 390"
#define word2 "word 632"
#define word3 "word 277"
__attribute__((noinline)) void part0(int which) { puts(word2); puts(word1); puts(word2); }
__attribute__((noinline)) void part3(int which) { puts(word3); puts(word3); puts(word0); }
__attribute__((noinline)) void part6(int which) { puts(word2); puts(word0); puts(word2); }
void run(int which) { part0(which); part3(which); part6(which); }
E
gcc -O0 -g0 -fno-pie -no-pie -fuse-ld=lld unit.c support.o -o a/out
cat > unit.c <<'E'
#include <stdio.h>
void show_int(int *), bump(long *), show_array(const short *), show_real(double), call(void (*)(void));
#define word0 "word 779"
#define word1 "word 390"
#define word2 "word 632"
#define word3 "word 277"
__attribute__((noinline)) void part0(int which) { puts(word3); puts(word1); puts(word2); }
__attribute__((noinline)) void part3(int which) { puts(word3); puts(word2); puts(word0); }
__attribute__((noinline)) void part6(int which) { puts(word2); puts(word0); puts(word2); }
void run(int which) { part0(which); part3(which); part6(which); }
E
gcc -O0 -g0 -fno-pie -no-pie -fuse-ld=lld unit.c support.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
