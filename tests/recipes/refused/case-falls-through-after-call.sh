#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two cases that fall through change places, and each ends in a call that returns"}
echo 'int puts(const char *);
#define STEP(n) __attribute__((noinline)) void step##n(void) { puts(#n); }
STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5)
#define FROM(n) case n: step##n();
#define CASE(n) FROM(n)
__attribute__((noinline)) int upgrade(int version) {
    switch (version) { CASE(0) CASE(ONE) CASE(OTHER) CASE(3) CASE(4) CASE(5) }
    return 0;
}
int main(int n, char **v) { return upgrade(n); }' > x.c
build() { clang-19 -O2 -fno-asynchronous-unwind-tables -fno-pie -no-pie -s x.c "$@"; }
build -DONE=1 -DOTHER=2 -o a/out
build -DONE=2 -DOTHER=1 -o b/out
[ "$(a/out)" != "$(b/out)" ]
