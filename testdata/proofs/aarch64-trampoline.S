/* run(function, registers) loads the registers, calls the function, and stores back those that a caller may read.
   Words 0 to 13 are general registers, 14 and 15 the two pointers, and the rest are vector registers. */
    .text
    .globl run
run:
    stp x29, x30, [sp, -80]!
    stp x19, x20, [sp, 16]
    stp x21, x22, [sp, 32]
    stp x27, x28, [sp, 48]
    mov x17, x0
    mov x22, x1
    ldp x0, x1, [x22]
    ldp x2, x3, [x22, 16]
    ldp x4, x5, [x22, 32]
    ldp x6, x7, [x22, 48]
    ldp x9, x10, [x22, 64]
    ldp x19, x20, [x22, 80]
    ldp x21, x11, [x22, 96]
    ldp x27, x28, [x22, 112]
    ldp q0, q1, [x22, 128]
    ldp q2, q3, [x22, 160]
    ldp q4, q16, [x22, 192]
    ldp q17, q18, [x22, 224]
    ldp q19, q20, [x22]
    ldp q21, q22, [x22, 32]
    cmp x0, x1
    blr x17
    str x0, [x22]
#if !DECLARED
    str x1, [x22, 8]
    stp x2, x3, [x22, 16]
    stp x4, x5, [x22, 32]
    stp x6, x7, [x22, 48]
    stp q0, q1, [x22, 128]
    stp q2, q3, [x22, 160]
    str q4, [x22, 192]
#endif
    stp x19, x20, [x22, 80]
    str x21, [x22, 96]
    ldp x27, x28, [sp, 48]
    ldp x21, x22, [sp, 32]
    ldp x19, x20, [sp, 16]
    ldp x29, x30, [sp], 80
    ret

/* A callee that mixes its arguments into memory, and leaves most other registers alone. */
    .globl observe
    .type observe, %function
observe:
    adrp x16, memory
    add x16, x16, :lo12:memory
    ldr x17, [x16, 64]
    .irp argument, x0, x1, x2, x3, x4, x5, x6
    add x17, \argument, x17, lsl 1
    .endr
    .irp argument, d0, d1, d2, d3, d4
    fmov x0, \argument
    add x17, x0, x17, lsl 1
    .endr
    str x17, [x16, 64]
    ldr x0, [x16]
    adds x0, x0, x17
    str x0, [x16]
    ret

    .section .note.GNU-stack, "", @progbits
