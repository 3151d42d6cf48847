#!/bin/bash
# Two stores to a local struct, whose address others know, change places. The arguments are their values, and a compiler.
for side in a:'DATA READY' b:'READY DATA'; do
    echo "struct job { volatile long data, ready; }; struct job *volatile current;
#define DATA job.data = $1;
#define READY job.ready = $2;
void post(long data, long ready) { struct job job; current = &job; ${side#*:} current = 0; }" > post.c
    "${@:3}" -O2 -c post.c -o "${side%:*}/out"
done
