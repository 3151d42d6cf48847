#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of an array of pointers are exchanged along with their targets, and a jump table comes before the sum"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 <<'E'
static const T table[] = {black + 1, P + 1, Q + 1, green + 1};
PICK {
    T p = table[i];
    switch (j) { case 1: printf("a"); break; case 2: printf("b%d", j); case 3: printf("c"); break; case 4: printf("%d", i); case 5: printf("e"); }
    printf("%d", *p);
}
E
differ x86_64
