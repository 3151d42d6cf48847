#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "names": ["probes"], "why": "Two variables of an ordered section change places, and their users are no findings"}
for name in one two; do
    echo "__attribute__((section(\"probes\"))) int $name = ${#name}0; int get_$name(void) { return $name; }" > $name.c
done
sed -i 's/= 30/= 31/' two.c
echo 'int main(void) { return 0; }' > main.c
gcc -O2 main.c one.c two.c -o a/out
gcc -O2 main.c two.c one.c -o b/out
