#!/bin/bash
# Links one source twice, with each function and variable in a section of its own, in two orders.
shuffle() {
    for side in a:1 b:2; do
        "$@" -ffunction-sections -fdata-sections -fuse-ld=lld "-Wl,--shuffle-sections="{.text,.rodata,.data,.bss}"*=${side#*:}" -o "${side%:*}/out"
    done
}
