#!/bin/bash
# Read before a recipe. Adds two functions that nothing uses to each link, in another order on each side.
with_moved_functions() {
    local compiler=$1 functions=('int moved_first(int x) { return x * 3; }' 'int moved_second(int x) { return x + 77; }')
    shift
    [[ " $* " != *" -c "* && " $* " =~ -o\ ([ab])/out\  ]] || { command "$compiler" "$@"; return; }
    local side=${BASH_REMATCH[1]} native=gcc
    [[ "$compiler $*" != *aarch64* ]] || native=aarch64-linux-gnu-gcc
    [ "$side" = a ] || functions=("${functions[1]}" "${functions[0]}")
    printf '%s\n' "${functions[@]}" | command "$native" -O2 -fno-toplevel-reorder -fPIC -x c -c - -o "moved-$side.o"
    command "$compiler" "$@" -x none "moved-$side.o"
}
gcc() { with_moved_functions gcc "$@"; }
g++() { with_moved_functions g++ "$@"; }
clang-19() { with_moved_functions clang-19 "$@"; }
clang++-19() { with_moved_functions clang++-19 "$@"; }
aarch64-linux-gnu-gcc() { with_moved_functions aarch64-linux-gnu-gcc "$@"; }
