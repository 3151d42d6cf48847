#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays are indexed in each other's place"}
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
static long zero0;
static long zero1;
static const short array0[6] = {215, 2, 3, 4, 5, 215};
static const short array1[6] = {552, 2, 3, 4, 5, 552};
static const short array2[6] = {433, 2, 3, 4, 5, 433};
static const short array3[6] = {723, 2, 3, 4, 5, 723};
__attribute__((noinline)) void part0(int which) { show_array(array0 + which); show_array(array2 + which); bump(&zero0); }
__attribute__((noinline)) void part3(int which) { show_array(array3 + which); show_array(array3 + which); show_array(array1 + which); }
__attribute__((noinline)) void part6(int which) { bump(&zero1); bump(&zero0); show_array(array3 + which); }
__attribute__((noinline)) void part9(int which) { show_array(array2 + which); bump(&zero0); }
void run(int which) { part0(which); part3(which); part6(which); part9(which); }
E
clang-19 -O1 -g -fPIE -c unit.c -o a/out
cat > unit.c <<'E'
#include <stdio.h>
void show_int(int *), bump(long *), show_array(const short *), show_real(double), call(void (*)(void));
static long zero0;
static long zero1;
static const short array0[6] = {215, 2, 3, 4, 5, 215};
static const short array1[6] = {552, 2, 3, 4, 5, 552};
static const short array2[6] = {433, 2, 3, 4, 5, 433};
static const short array3[6] = {723, 2, 3, 4, 5, 723};
__attribute__((noinline)) void part0(int which) { show_array(array0 + which); show_array(array1 + which); bump(&zero0); }
__attribute__((noinline)) void part3(int which) { show_array(array3 + which); show_array(array3 + which); show_array(array2 + which); }
__attribute__((noinline)) void part6(int which) { bump(&zero1); bump(&zero0); show_array(array3 + which); }
__attribute__((noinline)) void part9(int which) { show_array(array2 + which); bump(&zero0); }
void run(int which) { part0(which); part3(which); part6(which); part9(which); }
E
clang-19 -O1 -g -fPIE -c unit.c -o b/out
for s in a b; do gcc support.o $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
