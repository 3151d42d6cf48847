#!/bin/bash
# {"verdict": ["semantic"], "why": "a grown struct is the cause of the shifted offsets", "names": ["cause  ", "record", "get4"]}
{
    echo 'struct record { long first; EXTRA long m1, m2, m3, m4; };'
    for number in {1..4}; do echo "long get$number(struct record *r) { return r->m$number; }"; done
} > x.c
gcc -O1 -g -shared -fPIC -DEXTRA= x.c -o a/out
gcc -O1 -g -shared -fPIC '-DEXTRA=long extra;' x.c -o b/out
