#!/bin/bash
# Tables that clang turns into distances: one is indexed from 1, and the sum for the other is made by an access.
for n in 1 2 3 4; do
    echo "static const char *const names${n}[] = {\"one$n\", \"two$n\", \"three$n\"};
    static const char *const words${n}[] = {\"red$n\", \"green$n\", \"blue$n\"};
    const char *name$n(int i) { return names${n}[(long)i - 1]; } int letter$n(long i) { return words${n}[i][2]; }
    const char pad${n}[$n * 24] = {$n};"
done > x.c
