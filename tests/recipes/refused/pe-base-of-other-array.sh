#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a base stays in padding while two arrays with symbols trade places, and stands for the other"}
for n in 1 2 3 4 5 6; do echo "int plain$n(int i) { return i * $n + 77; }" > $n.c; done
for unit in red:3 blue:20; do
    name=${unit%:*} value=${unit#*:}
    echo "long ${name}[16] = {$value}; void set_$name(long i) { ${name}[i] += $value; }
#ifdef IN_$name
long at(long *, long); long use(void) { return at($name - 1, 1); }
#endif" > "$name.c"
done
echo 'long at(long *base, long i) { return base[i]; }' > at.c
echo 'long use(void); int main(void) { __builtin_printf("%ld", use()); }' > main.c
build() { x86_64-w64-mingw32-gcc -O2 -w -Wl,--no-insert-timestamp main.c at.c "${@:2}" -o out.exe && mv out.exe "$1/out"; }
build a -DIN_red red.c blue.c {1..6}.c
build b -DIN_blue blue.c red.c {6..1}.c
