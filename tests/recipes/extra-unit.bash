#!/bin/bash
# Read before a recipe. Adds a unit that nothing uses to each link. Its source is EXTRA_A on one side, and EXTRA_B on the other.
with_extra_unit() {
    local compiler=$1
    shift
    [[ " $* " != *" -c "* && " $* " =~ -o\ ([ab])/out\  ]] || { command "$compiler" "$@"; return; }
    local side=${BASH_REMATCH[1]} native=gcc
    local source=EXTRA_${side^}
    [[ "$compiler $*" != *aarch64* ]] || native=aarch64-linux-gnu-gcc
    command "$native" -O2 -fno-toplevel-reorder -fPIC -x c -c - -o "extra-$side.o" <<< "${!source}"
    command "$compiler" "$@" -x none "extra-$side.o"
}
gcc() { with_extra_unit gcc "$@"; }
g++() { with_extra_unit g++ "$@"; }
clang-19() { with_extra_unit clang-19 "$@"; }
clang++-19() { with_extra_unit clang++-19 "$@"; }
aarch64-linux-gnu-gcc() { with_extra_unit aarch64-linux-gnu-gcc "$@"; }
