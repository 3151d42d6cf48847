#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "a statement that is only a jump is added, and a breakpoint on its line stops elsewhere"}
cat > x.c <<'E'
int total;
int main(void) {
    for (int i = 0; i < 3; i++) {
        if (i == 1) {
            total += 5;
#ifdef EARLY
            goto next;
#endif
        }
    next:
        total += i;
    }
}
E
clang-19 -g x.c -o a/out
clang-19 -g -DEARLY x.c -o b/out
show() { gdb -q -batch -ex 'break 7' -ex run -ex 'print i' "$1/out" 2>&1 | tail -1; }
[ "$(show a)" != "$(show b)" ]
