#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two literals are indexed in each other's place from a base in a third thing"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
cat > m.c <<'E'
int first(long), second(long);
int main(void) { __builtin_printf("%d %d", first(48), second(48)); }
E
cat > x.c <<'E'
#define LETTERS "abcdefghij"
#define DIGITS "0123456789"
int puts(const char *);
const int weights[32] = {1, 2, 3};
int first(long code) { return P[code - 48]; }
int second(long code) { return Q[code - 48] + 1; }
void legend(void) { puts(LETTERS); puts(DIGITS); }
E
i686-linux-gnu-gcc -w -O2 -fno-pie -no-pie -DP=LETTERS -DQ=DIGITS x.c m.c -o a/out
i686-linux-gnu-gcc -w -O2 -fno-pie -no-pie -DP=DIGITS -DQ=LETTERS x.c m.c -o b/out
differ i686
