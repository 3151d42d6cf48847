#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, by two moves that lie far apart"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 5000
for i in $(seq 0 13); do echo "__thread int t$i = $i; void s$i(int v) { t$i = v + $i; }"; done > many.c
echo 'extern __thread int t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t11, t12, t13;
int main(void) { return t0 + t1 + t2 + t3 + t4 + t5 + t6 + t7 + t8 + t9 + ONE + t11 + t12 + t13; }' >> main.c
AFTER=(room.c many.c)
build clang-19 --target=aarch64-linux-gnu -O2 main.c
differ aarch64
