#!/bin/bash
# {"verdict": ["semantic"], "names": ["another linker"], "avoids": ["linked in another order"], "why": "Two linkers whose names were stripped list the same inputs in other orders"}
echo 'static int n; int count(void) { return ++n; }' > count.c
echo 'int count(void); static int m; int main(void) { return count() + m++; }' > main.c
gcc -O2 -c count.c main.c
gcc -fuse-ld=bfd count.o main.o -o a/out
gcc -fuse-ld=lld count.o main.o -o b/out
objcopy -R .comment a/out; objcopy -R .comment b/out
