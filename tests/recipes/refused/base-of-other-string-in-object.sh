#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "digits index another string, which takes the old one's place before the same neighbour"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
cat > x.c <<'E'
int printf(const char *, ...), puts(const char *);
__attribute__((noinline)) int letter(long digit) { return ONE[digit - '0']; }
int main(int n, char **v) { printf("%c\n", letter('0' + n)); }
E
echo 'void legend(void) { puts("abcd"); puts("wxyz"); }' >> x.c
gcc -O2 -fno-pie -fno-toplevel-reorder -c '-DONE="abcd"' x.c -o a/out
gcc -O2 -fno-pie -fno-toplevel-reorder -c '-DONE="wxyz"' x.c -o b/out
for side in a b; do gcc -no-pie $side/out -o $side/run; done
PROGRAM=run differ x86_64
