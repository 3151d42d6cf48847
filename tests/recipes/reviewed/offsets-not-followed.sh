#!/bin/bash
# {"verdict": ["unknown"], "most": 1, "why": "PowerPC code reaches thread-local data by offsets that are not followed, which a move changes in every user"}
for name in one two three; do
    echo "__thread int $name = ${#name}; int get_$name(void) { return $name++; }" > "$name.c"
done
echo 'int get_one(void); int main(void) { return get_one(); }' > main.c
powerpc64le-linux-gnu-gcc -O2 main.c one.c two.c three.c -o a/out
powerpc64le-linux-gnu-gcc -O2 main.c three.c two.c one.c -o b/out
