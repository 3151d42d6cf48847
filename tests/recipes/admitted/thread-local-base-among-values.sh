#!/bin/bash
# {"verdict": ["unknown"], "names": ["may be the base"], "why": "the base of a thread-local array of zeros lies among the initial values, in another variable after each link"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo 'static __thread long zeros[4]; static __thread int filled = 3; long one(long i) { return zeros[i - 2]++ + filled++; }' > one.c
echo 'static __thread long table[6] = {1, 2}; long two(long i) { return table[i]++; }' > two.c
echo 'long one(long), two(long); int main(int n, char **v) { return one(n + 2) + two(n); }' > main.c
clang-19 -O2 main.c one.c two.c "${forward[@]}" -o a/out
clang-19 -O2 main.c two.c one.c "${backward[@]}" -o b/out
