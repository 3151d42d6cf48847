#!/bin/bash
# {"verdict": ["ordering"], "why": "hand-written code that nothing calls follows other such code on one side only"}
cat > one.s <<'E'
.globl one
.p2align 4
one: lea 1(%rdi), %eax
  ret
.section .note.GNU-stack,"",@progbits
E
sed 's/one/unused/; s/1(/77(/' one.s > unused.s
echo 'int two(int i) { return i * 3; }' > two.c
echo 'int one(int), two(int); int main(int n, char **v) { return one(n) + two(n); }' > main.c
gcc -O2 -c one.s unused.s two.c main.c
clang-19 -fuse-ld=lld -s main.o one.o unused.o two.o -o a/out
clang-19 -fuse-ld=lld -s main.o one.o two.o unused.o -o b/out
