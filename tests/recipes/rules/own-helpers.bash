#!/bin/bash
# Two units have an inline function that calls their own static `helper`, and are linked in both orders.
# `own_helpers SOURCE FLAGS…`: SOURCE defines `helper`, and sees the number of its unit as UNIT.
own_helpers() {
    local n
    printf '#define KEPT __attribute__((noinline))\n%s\nKEPT inline int shared(int x) { return helper(x) + 1; }\n' "$1" > shared.h
    for n in 1 2; do
        echo "int own$n(int x) { return helper(x + $n) * 3; } int via$n(int x) { return shared(x) * $n; }
int more$n(int x) { return x * x + $n; } int most$n(int x) { return x * x * x - $n; }" > "unit$n.cc"
        g++ -O2 "${@:2}" -include shared.h -DUNIT="$n" -c "unit$n.cc"
    done
    echo 'int own1(int), via1(int); int main(int n, char **) { int first = own1(n); __builtin_printf("%d %d", first, via1(n)); }' > main.cc
    g++ -O2 "${@:2}" -c main.cc
    g++ "${@:2}" main.o unit1.o unit2.o -o a/out
    g++ "${@:2}" main.o unit2.o unit1.o -o b/out
}
