#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "a word moves from one literal to another along with a new link order, and an inline function has their first words"}
build() { # side, two literals, the order
    echo 'inline const char *name(int n) { return n == 1 ? "defaults" : n ? "settings" : "none"; }' > shared.h
    for n in 1 2 3 4; do
        echo "const char *get$n(int n) { return name(n); } int one$n(int n) { return n + $n; } int two$n(int n) { return n * $n; }" > "unit$n.cc"
    done
    printf 'const char *pair(int n) { return n == 1 ? "%s" : n ? "%s" : "last"; }\n' "$2" "$3" > pair.cc
    echo 'const char *pair(int); int main(int n, char **) { __builtin_puts(pair(n) + 9); }' > main.cc
    g++ -include shared.h main.cc "unit$4.cc" "unit$5.cc" pair.cc "unit$6.cc" "unit$7.cc" -o "$1/out"
}
build a 'settings\0verbose' defaults 1 2 3 4
build b settings 'defaults\0verbose' 4 3 2 1
[ "$(a/out)" != "$(b/out)" ]
