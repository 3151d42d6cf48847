#!/bin/bash
# {"verdict": ["ordering"], "why": "two unused functions differ only in the constant that they load, and change places"}
echo 'float missing(void) { return __builtin_nanf(""); } int one(int x) { return x + 1; } int two(int x) { return x * x; }' > first.c
echo 'float endless(void) { return __builtin_inff(); } int three(int x) { return x - 3; } int four(int x) { return x / 5; }' > second.c
echo 'int main(void) {}' > main.c
gcc -O2 -s main.c first.c second.c -o a/out
gcc -O2 -s main.c second.c first.c -o b/out
