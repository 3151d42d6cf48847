#!/bin/bash
# {"verdict": ["metadata"], "why": "clang's LTO adds a counter to whichever static namesake comes second"}
echo 'static int count;int p(void){return ++count;}' >p.c
echo 'static int count;int q(int x){return count+=x;}' >q.c
clang-19 -O2 -flto -fPIC -c p.c q.c
clang-19 -O2 -flto -shared -fuse-ld=lld p.o q.o -o a/out
clang-19 -O2 -flto -shared -fuse-ld=lld q.o p.o -o b/out
