#!/bin/bash
# {"verdict": ["ordering"], "why": "a function of no size ends in a literal pool, after which lld fills up on one side"}
cat > pool.s <<'E'
.text
.type pooled, %function
pooled: ldr r0, =0x12345678
    bx lr
.ltorg
E
echo '__attribute__((aligned(32))) int wide(int i) { return i + 1; }' > wide.c
echo 'int narrow(int i) { return i * 77 + 3; }' > narrow.c
clang --target=arm-linux-gnueabihf -O2 -c pool.s wide.c narrow.c
for object in *.o; do llvm-objcopy -R .ARM.attributes "$object"; done
ld.lld -shared pool.o wide.o narrow.o -o a/out
ld.lld -shared wide.o pool.o narrow.o -o b/out
