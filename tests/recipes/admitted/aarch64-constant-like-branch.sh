#!/bin/bash
# {"verdict": ["ordering"], "why": "a float after a call that does not return reads as a branch out of the program"}
cat > x.s <<'S'
.globl scale
.type scale, %function
scale: .cfi_startproc
     cbz w0, 1f
     ldr s0, 2f
     ret
1:   bl abort
2:   .float 0.00000095367431640625
     .cfi_endproc
S
echo 'float scale(int); int main(int n, char **v) { return scale(n) > 1; } int other(int n) { return 3 * n; }' > y.c
aarch64-linux-gnu-gcc -O2 -s x.s y.c -o a/out
aarch64-linux-gnu-gcc -O2 -s y.c x.s -o b/out
