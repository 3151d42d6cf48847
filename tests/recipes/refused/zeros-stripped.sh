#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a nameless counter is used in the place of another"}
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
static __thread int local0 = 380;
static __thread int local1 = 753;
static __thread int local2 = 655;
static long zero0;
static long zero1;
static long zero2;
static long zero3;
__attribute__((noinline)) void part0(int which) { show_int(&local0); bump(&zero0); bump(&zero2); }
__attribute__((noinline)) void part3(int which) { bump(&zero3); show_int(&local1); bump(&zero2); }
__attribute__((noinline)) void part6(int which) { bump(&zero1); bump(&zero3); show_int(&local0); }
__attribute__((noinline)) void part9(int which) { show_int(&local2); show_int(&local2); }
void run(int which) { part0(which); part3(which); part6(which); part9(which); }
E
clang-19 -O2 -g -fPIE -pie -s -fuse-ld=lld unit.c support.o -o a/out
sed -i 's/bump(&zero1)/bump(\&zero0)/' unit.c
clang-19 -O2 -g -fPIE -pie -s -fuse-ld=lld unit.c support.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
