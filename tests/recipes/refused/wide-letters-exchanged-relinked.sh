#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two wide strings are exchanged, of which one is a letter and the other that letter and a shared tail, in a new link order"}
cat > units.c <<'E'
const int *units[] = {L"s", FIRST, SECOND, L""};
void show(void) { for (int i = 0; i < 4; i++) __builtin_printf("[%ls]", units[i]); }
E
echo 'void show(void); int main(void) { show(); }' > main.c
for n in 1 2 3 4; do echo "int step$n(int x) { return x * $n$n + 7; }" > "step$n.c"; done
gcc -O1 -s '-DFIRST=L"ms"' '-DSECOND=L"m"' main.c units.c step1.c step2.c step3.c step4.c -o a/out
gcc -O1 -s '-DFIRST=L"m"' '-DSECOND=L"ms"' step4.c step3.c step2.c step1.c units.c main.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
