#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is the address of a slot of the GOT"}
cat > x.c <<'E'
int P[16] = {P_}, Q[16] = {Q_};
long from = 48;
__attribute__((noinline)) int *by_digit(void) { return P - 48; }
int main(void) { by_digit()[from]++; __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie -fdata-sections -Wl,--gc-sections x.c
[ "$(a/out)" != "$(b/out)" ]
