#!/bin/bash
# {"verdict": ["ordering"], "why": "a register that holds an address at a call of abort is indexed in the code after it"}
# shellcheck source=tests/recipes/refused/relinked.bash
. "$(dirname "$0")/../refused/relinked.bash"
cat > use.s <<'E2'
.globl use
.type use, @function
use: push %rbx
    mov %rsi, %rbx
    test %edi, %edi
    jne 1f
    lea own(%rip), %rbx
    mov %rbx, (%rsi)
    call abort@plt
1:  mov (%rbx,%rdi,8), %rax
    pop %rbx
    ret
.size use, . - use
.section .note.GNU-stack, "", @progbits
E2
echo 'long own[8] = {1, 2, 3};' > own.c
echo 'long red[4] = {4, 5}; long first(int n) { return red[n]++; }' > red.c
echo 'long blue[4] = {6, 7}; long second(int n) { return blue[n]--; }' > blue.c
echo 'long use(long, char **); int main(int n, char **v) { return use(n, v); }' > main.c
gcc -O2 main.c use.s "${forward[@]}" own.c red.c blue.c -o a/out
gcc -O2 main.c use.s own.c blue.c red.c "${backward[@]}" -o b/out
