#!/bin/bash
# `erratum LINKER FLAG_B…`: the second link puts the `adrp` of `get` at the end of a page, and has those flags.
erratum() {
    local at cc=(aarch64-linux-gnu-gcc -O2 -g -fno-align-functions -B/usr/lib/llvm-19/bin "-fuse-ld=$1")
    cat > get.c <<'E'
int red = 1, blue = 2;
int get(void) { int r; __asm__("adrp x0, red\n ldr x1, [sp]\n ldr %w0, [x0, :lo12:" USE "]" : "=r"(r) :: "x0", "x1"); return r; }
E
    echo 'int get(void), wait(void); int main(void) { __builtin_printf("%d", get() + wait()); }' > main.c
    printf %s 'int wait(void) { __asm__(".rept " COUNT "\n nop\n .endr"); return 0; }' > wait.c
    "${cc[@]}" '-DCOUNT="0"' '-DUSE="red"' main.c wait.c get.c -o probe
    at=0x$(llvm-objdump-19 --disassemble-symbols=get probe | awk '/adrp/ { sub(":", "", $1); print $1 }')
    cc+=("-DCOUNT=\"$((((0xff8 - at) & 0xfff) / 4))\"")
    # shellcheck disable=SC2086 # a list of words
    "${cc[@]}" '-DUSE="red"' main.c ${FIRST:-get.c wait.c} -o a/out
    "${cc[@]}" '-DUSE="red"' -w "${@:2}" main.c wait.c get.c -o b/out
}
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1/out"; }
