#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields of a const struct trade values along with their direct reads, and an unrelated function has its operands exchanged"}
cat > k.c <<'E'
struct C { long a, b, c, d, e; };
const struct C k = { 1, 2, A ? 3 : 4, A ? 4 : 3, 5 };
int unrelated(int x, int y) { return A ? x + y : y + x; }
E
cat > m.c <<'E'
#include <stdio.h>
struct C { long a, b, c, d, e; }; extern const struct C k;
__attribute__((noipa)) void show(const struct C *p) { printf("%ld\n", p->c); }
int main() { show(&k); printf("%ld %ld %ld %ld\n", k.b, A ? k.c : k.d, A ? k.d : k.c, k.e); }
E
gcc -O2 -s k.c m.c -DA=1 -o a/out
gcc -O2 -s k.c m.c -DA=0 -o b/out
[ "$(a/out)" != "$(b/out)" ]
