#!/bin/bash
# {"verdict": ["semantic"], "flags": ["--map-path", "/src/one=/src/two"], "why": "a variable that holds a mapped path hides the change of its own type"}
build() {
    printf 'const %s char\nhome[] = "%s/data";\nint main(void) { return 0; }\n' "$3" "$2" > x.c
    gcc -g x.c -o "$1/out"
    gdb -q -batch -ex 'whatis home' "$1/out"
}
build a /src/one ''
build b /src/two unsigned
