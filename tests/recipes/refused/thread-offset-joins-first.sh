#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function reads another unit's thread-local variable, which takes the first one's place, on a path that joins one with the first variable's offset"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
thread_locals 20000
cat >> main.c <<'E'
__attribute__((noinline)) int pick(int i) {
    switch (i) {
    case 0: return get_base() + 7;
    case 1: return ONE;
    case 2: return get_base() * 5;
    case 3: return get_base() + 1;
    case 4: return base;
    case 5: return get_base() * 3;
    }
    return 0;
}
int main(int n, char **v) { return pick(n); }
E
build gcc -Os main.c base.c room.c
differ x86_64
