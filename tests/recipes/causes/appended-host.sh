#!/bin/bash
# {"verdict": ["unknown"], "names": ["machine or user", "alder", "birch"], "why": "Compressed bytes after the last section name the builder"}
echo 'int main(void) { return 0; }' > t.c; gcc t.c -o plain
for pair in a:alder b:birch; do
    { cat plain; printf '\1\2\0image built on %s\0\3' "${pair#*:}" | gzip -n; } > "${pair%:*}/out"
done
