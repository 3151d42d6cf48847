#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "two -include options change places, so gdb sees a macro of one header in the other's function or does not"}
echo '#define LIMIT 5' > config.h
printf 'static int twice(int n) {\n    return 2 * n;\n}\n' > util.h
echo 'int main(void) { return twice(0); }' > x.c
build() {
    gcc -g3 -include "$2" -include "$3" x.c -o "$1/out"
    gdb -q -batch -ex 'break twice' -ex run -ex 'print LIMIT' "$1/out" 2>&1 | tail -1
}
build a config.h util.h
build b util.h config.h
