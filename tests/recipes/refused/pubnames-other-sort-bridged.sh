#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "an object loses the names from which lld makes the index for gdb, along with a change of the DWARF version"}
echo 'int counter = 7;' > counter.c
echo 'int main(void) { return 0; }' > main.c
gcc -gdwarf-4 -ggnu-pubnames -c counter.c -o a/out
gcc -gdwarf-5 -gpubnames -c counter.c -o b/out
show() {
    gcc -g -ggnu-pubnames -fuse-ld=lld -Wl,--gdb-index main.c "$1/out" -o "$1.exe"
    gdb -nx -batch -ex 'print counter' "$1.exe" 2>&1
}
[ "$(show a)" != "$(show b)" ]
