#!/bin/bash
# {"verdict": ["unknown"], "names": ["symbols or comparing the objects"], "why": "a string is followed by another unused table on each side, which may be a part of it and is no change of the string"}
echo 'static const char name[] = "closing"; const char *label(void) { return name; }' > label.c
echo 'const int primes[6] = {7, 13, 31, 61, 127, 251}; int one(int x) { return x + 1; }' > primes.c
echo 'const int sizes[20] = {128, 16, 200, 900, 1000, 3, [19] = 77}; int two(int x) { return x * 5; }' > sizes.c
echo 'static const int up[4] = {900, 5, 70, 4}, down[4] = {3, 800, 1, 2}; int step(int i) { return up[i] - down[i]; }' > steps.c
echo 'const char *label(void); int puts(const char *); int main(void) { puts(label()); }' > main.c
gcc -O2 -c label.c primes.c sizes.c steps.c main.c
gcc -s main.o label.o primes.o steps.o sizes.o -o a/out
gcc -s main.o label.o sizes.o steps.o primes.o -o b/out
