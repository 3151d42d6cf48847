#!/bin/bash
# {"verdict": ["metadata"], "why": "A longer array is aligned more, so more zeros follow the table before it.", "flags": ["--map-path", "/build=/home/someone/reproducible/second-build"]}
# shellcheck source=tests/recipes/refused/two-directories.bash
. "$(dirname "$0")/../refused/two-directories.bash"
cat > x.c <<'E'
static const char place[] = __FILE__;
static const int primes[12] = {3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41};
const char *where(void) { return place; }
int main(int n, char **v) { return primes[n]; }
E
in_two_directories gcc -O2 -s
