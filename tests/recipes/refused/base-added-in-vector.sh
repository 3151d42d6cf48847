#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is added to indices in a vector register"}
cat > x.c <<'E'
char before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((noinline)) void resolve(char **restrict out, long *restrict codes) { for (int i = 0; i < 8; i++) out[i] = (P - 48) + codes[i]; }
int main(void) { long codes[8]; char *out[8]; for (int i = 0; i < 8; i++) codes[i] = from; resolve(out, codes); ++*out[1]; __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -fpie -pie x.c
[ "$(a/out)" != "$(b/out)" ]
