#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a pointer after a name with no terminator reads as more letters, and names another function that clang emits in the place of the first"}
cat > x.c <<'E'
int puts(const char *);
volatile int z;
#define N __attribute__((noinline))
#define R(x) x x x x
N void work(void) { R(R(R(R(R(z++;))))) }
static N void stop(void) { puts("stop"); }
static N void go(void) { puts("go"); }
struct command { char name[8]; void (*run)(void); } command = {"shutdown", ONE};
int main(void) { command.run(); work(); stop(); go(); }
E
clang-19 -O2 -fno-pie -no-pie -DONE=stop x.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DONE=go x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
