#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "each weak pointer leads to a static variable of its own member, in the same section"}
for n in x y; do
  echo "static struct node { struct node *next; int n; } head = { &head, 0 };
__attribute__((weak)) struct node *current = &head;
int is_$n(void) { return current == &head; }" > $n.c
done
echo 'int printf(const char *, ...), is_x(void), is_y(void); int main(void) { printf("%d %d", is_x(), is_y()); }' > m.c
gcc -O2 -c x.c y.c
ar rcsD a/out x.o y.o
ar rcsD b/out y.o x.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
