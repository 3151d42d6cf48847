#!/bin/bash
# {"verdict": ["ordering"], "why": "two nameless variables change places after a mutex, whose address is no base"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
echo '#include <pthread.h>
static pthread_mutex_t lock; int enter(void) { return pthread_mutex_lock(&lock) + 1; }' > lock.c
echo 'long double red;' > red.c
echo 'long double blue;' > blue.c
echo 'int enter(void); extern long double red, blue; int main(void) { return enter() + red * 2 + blue; }' > main.c
gcc -O2 -s main.c "${forward[@]}" lock.c red.c blue.c -o a/out
gcc -O2 -s main.c lock.c blue.c red.c "${backward[@]}" -o b/out
