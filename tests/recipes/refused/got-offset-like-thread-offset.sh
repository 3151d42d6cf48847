#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, which takes the first one's place, by an offset from the GOT that reads as a thread's"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
units 'int NAME(int v) { return v + VALUE; }'
echo 'extern __thread int base; int get_base(void); __attribute__((visibility("hidden"))) int left(int), right(int);
int main(int n, char **v) { return base > n ? get_base() : ONE(n) + 1; }' > main.c
echo '__thread char room[20000]; void clear(void) { room[0] = 0; }' > room.c
build gcc -O2 -mcmodel=large -fPIE -fvisibility=hidden main.c base.c room.c
differ x86_64
