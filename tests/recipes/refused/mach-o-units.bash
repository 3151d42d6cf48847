#!/bin/bash
# Four units with nothing of note, so that another order reads as a relink.
for unit in 1 2 3 4; do
    echo "static const int table[3] = {7$unit}; int f$unit(int v) { return table[v] * $unit$unit; }
        int g$unit(int v) { return v ^ 7$unit; }" > $unit.c
done

# Links a library without local symbols. The arguments are its side, its processor, and then its sources and options.
library() {
    local side=$1 processor=$2
    shift 2
    clang-19 --target="$processor-apple-macos13" -w -O2 -fuse-ld=lld -nostdlib -dynamiclib -install_name out \
        -Wl,-x,-undefined,dynamic_lookup,-no_fixup_chains "$@" -o "$side/out"
}
