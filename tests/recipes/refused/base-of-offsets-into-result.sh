#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, and an entry is added to a call's result, in the register that held their base"}
cat > x.c <<'E'
const int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
char letters[] = "abcdefghijklmnopqrstuvwxyz";
__attribute__((noinline, weak)) char *text(void) { return letters; }
__attribute__((noinline)) char *at(long i) { const int *base = P - 48; asm("" : "+a"(base)); long offset = base[i]; return text() + offset; }
int main(int n, char **v) { __builtin_printf("%c %d %d", *at(47 + n), *(volatile int *)red, *(volatile int *)blue); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
