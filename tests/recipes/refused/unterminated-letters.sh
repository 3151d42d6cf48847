#!/bin/bash
# {"verdict": ["unknown"], "names": ["comparing the objects", "is followed by \"word\""], "why": "an array of letters has no terminator, and another string follows it on each side, as a merged tail would"}
echo 'const char digits[16] = "0123456789abcdef"; const char *all(void) { return digits; }' > digits.c
echo 'const char word[16] = "word"; const char *name(void) { return word; }' > word.c
echo 'const char other[16] = "other"; const char *second(void) { return other; }' > other.c
echo 'int main(void) { return 0; }' > main.c
gcc -O2 -s main.c digits.c word.c other.c -o a/out
gcc -O2 -s main.c word.c digits.c other.c -o b/out
