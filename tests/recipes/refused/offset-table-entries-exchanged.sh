#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two entries of a table of offsets from its own start change places, and it passes for a switch, from which no index leads on"}
cat > m.c <<'E'
#include <stdio.h>
#include <stddef.h>
#if A
enum { IDLE, READ, WRITE };
#else
enum { IDLE, WRITE, READ };
#endif
struct pool { int at[3]; char idle[5], read[5], write[6]; } pool = {
    {[IDLE] = offsetof(struct pool, idle), [READ] = offsetof(struct pool, read), [WRITE] = offsetof(struct pool, write)},
    "idle", "read", "write"};
__attribute__((noinline)) char *name(long i) { return (char *)&pool + pool.at[i]; }
__attribute__((noinline)) int read_at(void) { return pool.at[READ]; }
__attribute__((noinline)) int write_at(void) { return pool.at[WRITE]; }
int main(int argc, char **argv) { printf("%d %d %s\n", read_at(), write_at(), name(argc)); }
E
gcc -O2 -s -fPIE -pie -DA=1 m.c -o a/out
gcc -O2 -s -fPIE -pie -DA=0 m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
