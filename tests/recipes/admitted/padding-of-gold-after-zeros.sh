#!/bin/bash
# {"verdict": ["ordering"], "why": "gold's jump over its padding follows a section that ends in zeros"}
unit() {
    printf '%s\n' '.text' ".balign $2" ".globl $1" ".type $1, @function" "$1: mov \$$2, %eax; ret" ".size $1, . - $1" "$3" \
        '.section .note.GNU-stack, "", @progbits' > "$1.s"
}
unit first 64 '.balign 16; .zero 16'
unit wide 128
unit narrow 16
echo 'int first(void), wide(void), narrow(void); int main(void) { return first() + wide() * narrow(); }' > main.c
gcc -O2 -fuse-ld=gold main.c first.s wide.s narrow.s -o a/out
gcc -O2 -fuse-ld=gold main.c wide.s first.s narrow.s -o b/out
