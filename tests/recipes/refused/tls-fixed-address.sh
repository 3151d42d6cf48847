#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two thread-local variables are used in each other's place"}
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
#define word0 "word 203"
#define word1 "word 847"
#define word2 "word 257"
static __thread int local0 = 950;
static __thread int local1 = 436;
static void pointer0(void) { printf("%x\n", 381); }
static void pointer1(void) { printf("%x\n", 936); }
static void pointer2(void) { printf("%x\n", 382); }
__attribute__((noinline)) void part0(int which) { call(pointer1); puts(word2); show_int(&local1); }
__attribute__((noinline)) void part3(int which) { show_int(&local0); puts(word1); puts(word1); }
__attribute__((noinline)) void part6(int which) { call(pointer2); call(pointer2); puts(word1); }
__attribute__((noinline)) void part9(int which) { call(pointer1); puts(word0); call(pointer0); }
void run(int which) { part0(which); part3(which); part6(which); part9(which); }
E
clang-19 -O1 -g -fno-pie -no-pie -fuse-ld=bfd unit.c support.o -o a/out
cat > unit.c <<'E'
#include <stdio.h>
void show_int(int *), bump(long *), show_array(const short *), show_real(double), call(void (*)(void));
#define word0 "word 203"
#define word1 "word 847"
#define word2 "word 257"
static __thread int local0 = 950;
static __thread int local1 = 436;
static void pointer0(void) { printf("%x\n", 381); }
static void pointer1(void) { printf("%x\n", 936); }
static void pointer2(void) { printf("%x\n", 382); }
__attribute__((noinline)) void part0(int which) { call(pointer1); puts(word2); show_int(&local0); }
__attribute__((noinline)) void part3(int which) { show_int(&local1); puts(word1); puts(word1); }
__attribute__((noinline)) void part6(int which) { call(pointer2); call(pointer2); puts(word1); }
__attribute__((noinline)) void part9(int which) { call(pointer1); puts(word0); call(pointer0); }
void run(int which) { part0(which); part3(which); part6(which); part9(which); }
E
clang-19 -O1 -g -fno-pie -no-pie -fuse-ld=bfd unit.c support.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
