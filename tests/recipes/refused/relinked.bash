#!/bin/bash
# Units that make a link order look new: `forward` for one side, and `backward` for the other.
for n in {1..6}; do echo "int plain$n(int i) { return i * $n + 77; }" > "plain$n.c"; done
export forward=(plain{1..6}.c) backward=(plain{6..1}.c)
