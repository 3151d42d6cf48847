#!/bin/bash
# {"verdict": ["semantic"], "names": ["address"], "avoids": ["built in"], "why": "A generator dumps structs that hold its own pointers"}
build() {
    echo "const unsigned long table[] = { -1, 0x378, ${2}1a2b40, 0x44e8c, 1, ${2}1a2f10, 0x45434, 2, ${2}1b0050 };" > t.c
    gcc -shared t.c -o "$1/out"
}
build a 0x5657c3
build b 0x55d7e9
