#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an unaligned pointer names another function, which clang emits in the place of the first, and the two lie far apart"}
cat > x.c <<'E'
int puts(const char *);
volatile int z;
#define N __attribute__((noinline))
#define R(x) x x x x
static N void stop(void) { puts("stop"); }
static N void go(void) { puts("go"); R(z++;) }
static N void work(void) { R(R(R(R(R(z++;))))) }
struct __attribute__((packed)) op { char tag; void (*run)(void); } op = {1, ONE};
int main(void) { op.run(); work(); stop(); go(); }
E
clang-19 -O2 -fno-pie -no-pie -DONE=stop x.c -o a/out
clang-19 -O2 -fno-pie -no-pie -DONE=go x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
