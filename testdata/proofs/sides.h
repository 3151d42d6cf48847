/* Each source is assembled twice, with SECOND as 0 and 1. A function's name begins with its class. */
#if SECOND
#define EITHER(first, second) second
#else
#define EITHER(first, second) first
#endif

/* Two lines, in one order or the other. */
    .macro exchanged one, other
    EITHER(\one, \other)
    EITHER(\other, \one)
    .endm

    .macro either first, second
    EITHER(\first, \second)
    .endm

    .macro begin name
    .text
    .globl \name
    .protected \name
    .type \name, %function
\name:
    .cfi_startproc
    .endm

    .macro finish name
    .cfi_endproc
    .size \name, . - \name
    .endm

/* A function in which two lines change places. */
    .macro swap name, one, other, after
    begin \name
    exchanged "\one", "\other"
    \after
    ret
    finish \name
    .endm

    .section .note.GNU-stack, "", %progbits
