#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a switch returns entries of another array, which takes the first one's place, and the entry is spilled before the sum"}
# shellcheck source=tests/recipes/refused/look-up.bash
. "$(dirname "$0")/look-up.bash"
build -O2 --target=aarch64-linux-gnu <<'E'
COLOUR(colour, P + 3, P + 1, P + 7, P + 2)
PICK {
    T p = colour(i);
    asm volatile("" ::: "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14",
        "x15", "x16", "x17", "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30");
    printf("%d", *p);
}
E
differ aarch64
