#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two later fields of an extern const struct trade values along with their direct reads"}
cat > k1.c <<'E'
struct C { long a, b, c, d, e; };
const struct C k = { 1, 2, A ? 3 : 4, A ? 4 : 3, 5 };
E
cat > k2.c <<'E'
#include <stdio.h>
struct C { long a, b, c, d, e; }; extern const struct C k;
__attribute__((noipa)) void show(const struct C *p) { printf("%ld\n", p->c); }
int main() { show(&k); printf("%ld %ld %ld %ld\n", k.b, A ? k.c : k.d, A ? k.d : k.c, k.e); }
E
gcc -O2 -s k1.c k2.c -DA=1 -o a/out
gcc -O2 -s k1.c k2.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
