/* Runs a generated function with every register set, and records every register afterwards. */
    .intel_syntax noprefix
    .text
/* void run(void (*function)(void), uint64_t registers[32]), with the general registers in the order
   of their encoding, and then xmm0 to xmm7. */
    .globl run
run:
    .irp register, rbx, rbp, r12, r13, r14, r15
    push \register
    .endr
    push rsi
    mov [rip + function], rdi
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movdqu xmm\number, [rsi + 128 + 16 * \number]
    .endr
    .irp number, 8, 9, 10, 11, 12, 13, 14, 15
    mov r\number, [rsi + 8 * \number]
    movq xmm\number, r\number
    .endr
    mov rax, [rsi]
    mov rcx, [rsi + 8]
    mov rdx, [rsi + 16]
    mov rbx, [rsi + 24]
    mov rbp, [rsi + 40]
    mov rdi, [rsi + 56]
    mov rsi, [rsi + 48]
    cmp rax, rcx
    call [rip + function]
    pop rsi
    mov [rsi], rax
    mov [rsi + 8], rcx
    mov [rsi + 16], rdx
    mov [rsi + 24], rbx
    mov [rsi + 40], rbp
    .irp number, 12, 13, 14, 15
    mov [rsi + 8 * \number], r\number
    .endr
    .irp number, 0, 1, 2, 3
    movdqu [rsi + 128 + 16 * \number], xmm\number
    .endr
    .irp register, r15, r14, r13, r12, rbp, rbx
    pop \register
    .endr
    ret

/* What the generated functions call. It looks at its arguments and at memory, and leaves most
   registers alone, as a callee may that the compiler has seen. */
    .globl observe
observe:
    .irp register, rcx, rdx, rsi, rdi, r8, r9, [rip+memory], [rip+memory+8], [rip+memory+64]
    imul rax, rax, 1000003
    add rax, \register
    .endr
    movq rdx, xmm1
    add [rip + memory + 64], rdx
    add [rip + memory + 64], rax
    xor [rip + memory + 8], rax
    cmp rax, rcx
    ret

    .bss
function:
    .zero 8
    .section .note.GNU-stack, "", @progbits
