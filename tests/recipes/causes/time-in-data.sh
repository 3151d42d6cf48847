#!/bin/bash
# {"verdict": ["semantic"], "names": ["cause  a time is stored as a number", "2024-02-29"], "why": "Milliseconds in a record are a time"}
for pair in a:1709200000123 b:1709300000456; do
    echo "const struct { int size; long changed; } icon = { 48, ${pair#*:} };" > t.c
    gcc -c t.c -o "${pair%:*}/out"
done
