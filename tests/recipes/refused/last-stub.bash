#!/bin/bash
# The last stub of a table jumps over no-ops to the next function, which is another on each side. `FIRST` is the stub before it.
echo 'extern char stubs[]; int ten(void), twenty(void); int zero(void) { return 0; }
int main(int n, char **v) { __builtin_printf("%d %d", ((int (*)(void))(stubs + 16 * n))(), ten() - twenty()); }' > m.c
build() {
    cat > x.s <<X
.macro stub to; {disp32} jmp \to; .fill 11, 1, 0x90; .endm
.macro function name; .globl \name; .type \name, @function; \name: mov \$.L\name, %eax; ret; .size \name, 6; .balign 16; .endm
.set .Lten, 10; .set .Ltwenty, 20
.text; .globl stubs; .balign 16
stubs: $FIRST; stub $2
function $2; function $3
.section .note.GNU-stack, "", @progbits
X
    gcc -O2 -fuse-ld=gold m.c x.s -o "$1/out"
}
build a ten twenty; build b twenty ten
