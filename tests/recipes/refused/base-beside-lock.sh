#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is handed on just after a mutex"}
cat > x.c <<'E'
#include <pthread.h>
pthread_mutex_t lock;
int before[64] = {1}, P[16] = {P_}, Q[16] = {Q_}, after[64] = {1};
long from = 48;
__attribute__((noipa)) void count(int *by_digit) { by_digit[from]++; }
int main(void) { pthread_mutex_lock(&lock); count(P - 48); __builtin_printf("%d %d", red[0], blue[0]); }
E
# shellcheck source=tests/recipes/refused/red-blue.bash
. "$(dirname "$0")/red-blue.bash" gcc -O2 -s x.c
[ "$(a/out)" != "$(b/out)" ]
