#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two nameless arrays of text change places in a PIE, and the end of one is the start of a neighbour"}
cat > x.c <<'E'
const char n[8] = "n", P[8] = P_, Q[8] = Q_, y[8] = "yyy";
const char *end(void) { return P + 8; }
E
echo 'extern const char red[], blue[]; const char *end(void);
int main(void) { __builtin_printf("%s %s %s", end() - 8, red, blue); }' > m.c
gcc -O2 -s -DP=red -DP_='"DBC"' -DQ=blue -DQ_='"UBC"' x.c m.c -o a/out
gcc -O2 -s -DP=blue -DP_='"UBC"' -DQ=red -DQ_='"DBC"' x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
