#!/bin/bash
# {"verdict": ["semantic"], "names": ["first", "second", "third"], "avoids": ["same entries"], "why": "Functions that exchange their constants are no table"}
build() {
    echo "double first(double x) { return x * $2; } double second(double x) { return x / $3; }
          double third(double x) { return x + $4; }" > t.c
    gcc -O2 -shared t.c -o "$1/out"
}
build a 1.1 2.3 4.7
build b 2.3 4.7 1.1
