#!/bin/bash
# Two units, in which `A` exchanges two fields of a constant along with their reads.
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
