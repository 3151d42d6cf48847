#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two functions are passed in each other's place, with equal immediates"}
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
static void pointer0(void) { printf("%x\n", 570); }
static void pointer1(void) { printf("%x\n", 560); }
static void pointer2(void) { printf("%x\n", 239); }
static void pointer3(void) { printf("%x\n", 429); }
__attribute__((noinline)) void part0(int which) { call(pointer3); call(pointer0); call(pointer2); }
__attribute__((noinline)) void part3(int which) { call(pointer1); }
void run(int which) { part0(which); part3(which); }
E
gcc -O2 -g0 -fno-pie -no-pie -fuse-ld=lld unit.c support.o -o a/out
cat > unit.c <<'E'
#include <stdio.h>
void show_int(int *), bump(long *), show_array(const short *), show_real(double), call(void (*)(void));
static void pointer0(void) { printf("%x\n", 570); }
static void pointer1(void) { printf("%x\n", 560); }
static void pointer2(void) { printf("%x\n", 239); }
static void pointer3(void) { printf("%x\n", 429); }
__attribute__((noinline)) void part0(int which) { call(pointer1); call(pointer0); call(pointer2); }
__attribute__((noinline)) void part3(int which) { call(pointer3); }
void run(int which) { part0(which); part3(which); }
E
gcc -O2 -g0 -fno-pie -no-pie -fuse-ld=lld unit.c support.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
