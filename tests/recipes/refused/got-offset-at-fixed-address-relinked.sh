#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call by an offset from the GOT names another function, which takes the first one's place"}
# shellcheck source=tests/recipes/refused/two-units.bash
. "$(dirname "$0")/two-units.bash"
units 'int NAME(int v) { return v + VALUE; }'
echo 'int left(int), right(int); int main(int n, char **v) { return ONE(n) + 1; }' > main.c
build gcc -O2 -mcmodel=large -fPIE -no-pie main.c
differ x86_64
