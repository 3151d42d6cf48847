#!/bin/bash
# {"verdict": ["ordering"], "why": "a relinked library whose code adds a local-dynamic TLS offset with add rax, imm32"}
printf 'static __thread int left[100] = {1};\nint one(int i) { return left[i]++; }\n' > one.c
printf 'static __thread int right[200] = {2}; static __thread int n;\nint two(int i) { return right[i]++ + n++; }\n' > two.c
gcc -O2 -fPIC -c one.c two.c; gcc -shared one.o two.o -o a/out; gcc -shared two.o one.o -o b/out
