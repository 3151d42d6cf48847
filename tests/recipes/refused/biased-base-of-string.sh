#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two string literals are indexed in each other's place, and their bases lie in a named table before them"}
cat > x.c <<'E'
#define LETTERS "abcdefghij"
#define DIGITS "0123456789"
int puts(const char *);
const int weights[32] = {1, 2, 3};
int first(long code) { return P[code - 48]; }
int second(long code) { return Q[code - 48] + 1; }
void legend(void) { puts(LETTERS); puts(DIGITS); }
E
echo 'int first(long), second(long);
int main(void) { __builtin_printf("%d %d", first(48), second(48)); }' > m.c
clang -O2 -fno-pie -no-pie -DP=LETTERS -DQ=DIGITS x.c m.c -o a/out
clang -O2 -fno-pie -no-pie -DP=DIGITS -DQ=LETTERS x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
