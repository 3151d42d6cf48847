#!/bin/bash
# Two stubs of a table trade places. The arguments are a stub's assembly with `\to` for its target, the address that `main`
# calls, and flags.
echo "int op_open(void) { return 1; } int op_read(void) { return 20; } int op_write(void) { return 300; } int op_close(void) { return 4000; }
extern char stubs[], stubs_end[];
int main(int n, char **v) { __builtin_printf(\"%d\", ((int (*)(void))($2))()); }" > x.c
for side in a:read:write b:write:read; do
    IFS=: read -r folder second third <<< "$side"
    printf '%s\n' '.macro entry to' "$1; .balign 16, 0xcc" .endm .text '.balign 16' '.globl stubs, stubs_end' stubs: \
        'entry op_'{open,"$second","$third",close} 'stubs_end: ret' '.section .note.GNU-stack, "", @progbits' > s.s
    gcc -O2 "${@:3}" x.c s.s -o "$folder/out"
done
