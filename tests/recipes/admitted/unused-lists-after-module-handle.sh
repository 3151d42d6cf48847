#!/bin/bash
# {"verdict": ["ordering"], "why": "another unused list of strings follows __dso_handle on each side"}
echo 'const char *kinds[] = {"node", "sequence", "key", "value"}; int f(int x) { return x * 5; }' > x.c
echo 'const char *states[] = {"none", "stream", "document", "block", "flow", "end"}; int g(int x) { return x * 7; }' > y.c
for n in 1 2 3; do echo "const char *name$n = \"name $n\"; const char *h$n(int x) { return name$n + x * 1$n; }" > z$n.c; done
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -s main.c x.c z1.c z2.c z3.c y.c -o a/out
gcc -O2 -s y.c z3.c z2.c main.c z1.c x.c -o b/out
