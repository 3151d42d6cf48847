#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "two stores change places in a local array, of which an indexed address was kept in rbp and published"}
for side in a:'DATA READY' b:'READY DATA'; do
    echo "struct job { long data, ready; }; void publish(struct job *), retire(struct job *, long);
#define DATA __atomic_store_n(&jobs[0].data, data, __ATOMIC_RELEASE);
#define READY __atomic_store_n(&jobs[0].ready, 1, __ATOMIC_RELEASE);
int post(long data, long i) { struct job jobs[2] = {0}, *job = &jobs[i]; publish(job); ${side#*:} retire(job, data); return 0; }" > f.c
    gcc -O2 -c f.c -o "${side%:*}/out"
done
