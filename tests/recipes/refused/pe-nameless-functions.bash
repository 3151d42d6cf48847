#!/bin/bash
# Each unit begins with a static function that has lost its name, as in the libraries of distributions.
for unit in 1 2 3 4; do
    echo "__attribute__((noinline)) static int own(int v) { return v * FACTOR; } int f$unit(int v) { return own(v) ^ 7$unit; }" > $unit.c
done
# The arguments are the side, and then each unit with its factor.
library() {
    local objects=() unit
    for unit in "${@:2}"; do
        x86_64-w64-mingw32-gcc -O2 -DFACTOR="${unit#*:}" -c "${unit%:*}.c"
        objects+=("${unit%:*}.o")
    done
    x86_64-w64-mingw32-strip -x "${objects[@]}"
    x86_64-w64-mingw32-gcc -shared -Wl,--no-insert-timestamp,--image-base=0x10000000 "${objects[@]}" -o out.dll
    mv out.dll "$1/out"
}
