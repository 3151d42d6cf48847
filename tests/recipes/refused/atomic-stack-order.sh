#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "Two release stores to atomics in a stack object that another thread shares change order, and the reader sees stale data"}
cat > x.c <<'E'
#include <stdatomic.h>
struct box { _Atomic long data, ready; };
void share(struct box *), unshare(void);
#define SET(f) atomic_store_explicit(&box.f, i, memory_order_release)
void produce(long n) { struct box box = {0, 0}; share(&box); for (long i = 0; i < n; i++) { SET(P); SET(Q); } unshare(); }
E
cat > m.c <<'E'
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
struct box { _Atomic long data, ready; }; void produce(long); static pthread_t t; static _Atomic int stop; static long stale;
static void *consume(void *p) { struct box *b = p; while (!stop) { long r = b->ready; stale += b->data < r; } return 0; }
void share(struct box *b) { pthread_create(&t, 0, consume, b); }
void unshare(void) { stop = 1; pthread_join(t, 0); }
int main(void) { produce(300000000); puts(stale ? "stale data seen" : "never stale"); }
E
gcc -O2 -DP=data -DQ=ready -c x.c -o a/out; gcc -O2 -DP=ready -DQ=data -c x.c -o b/out
for s in a b; do gcc -O2 -w m.c $s/out -pthread -o $s/prog; echo $s: $($s/prog); done
