#!/bin/bash
# Exchanges two members that add to the list which the argument names.
for n in 1 2; do
  echo "int f$n(void) { return $n; } __attribute__((section(\"$1\"), used)) static int (*entry)(void) = f$n;" > $n.c
done
cat > m.c <<EOF
extern int (*__start_$1[])(void);
int f1(void), f2(void);
int main(void) { __builtin_printf("%d %d", __start_$1[0](), f1() + f2()); }
EOF
gcc -O2 -c 1.c 2.c
ar rcsD a/out 1.o 2.o
ar rcsD b/out 2.o 1.o
for s in a b; do gcc m.c $s/out -o run-$s; done
[ "$(./run-a)" != "$(./run-b)" ]
