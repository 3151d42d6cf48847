#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a stored end of two tables that trade places is also the start of a loader's table"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/relinked.bash"
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
for unit in red:3 blue:20; do
    name=${unit%:*}
    echo "const int ${name}[4] = {1, 2, 3, ${unit#*:}}; int get_$name(int i) { return ${name}[i]; }" > "$name.c"
done
echo 'extern const int ONE[4]; const int *volatile top = ONE + 4; int main(void) { return top[-1]; }' > main.c
s390x-linux-gnu-gcc -O2 -DONE=red main.c "${forward[@]}" blue.c red.c -o a/out
s390x-linux-gnu-gcc -O2 -DONE=blue main.c "${backward[@]}" red.c blue.c -o b/out
differ s390x
