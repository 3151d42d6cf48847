#!/bin/bash
# {"verdict": ["ordering"], "why": "the AArch64 CIE augmentation B is not read, so .eh_frame is unreadable and findings are semantic"}
printf 'int g(int); int one(int i) { return g(i) + 1; }\n' > one.c; printf 'int g(int); int two(int i) { return g(i) * g(2); }\n' > two.c
cc="aarch64-linux-gnu-gcc -O2 -fPIC -mbranch-protection=pac-ret+b-key"
$cc -c one.c two.c; $cc -shared one.o two.o -o a/out; $cc -shared two.o one.o -o b/out
