#!/bin/bash
# {"verdict": ["ordering"], "why": "constants of two files share a name and an address"}
for unit in u{1..40}; do
    echo "int puts(const char *); static int check(void) { return puts(__func__); } static int report(void) { return puts(__func__); }
    int $unit(void) { return check() + report() + ${unit#u}; }" > $unit.c
done
echo 'int main(void) { return 0; }' > main.c
gcc -O1 -fmerge-all-constants main.c u{1..40}.c -o a/out
gcc -O1 -fmerge-all-constants main.c u{40..1}.c -o b/out
