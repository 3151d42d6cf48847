#!/bin/bash
# {"verdict": ["semantic"], "names": ["member inner::", "struct outer"], "why": "a struct becomes packed, which no new name within its member explains"}
build() {
    printf 'struct inner { int %s; };\nstruct outer { char c; struct inner i; long l; } %s;\nstruct outer *p;\n' "$2" "$3" > m.c
    gcc -g -c m.c -o "$1/out"
}
build a old ''
build b new '__attribute__((packed))'
