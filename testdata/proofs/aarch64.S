#include "sides.h"
#define ONE EITHER(x9, x10)
#define TWO EITHER(x10, x9)

swap ordering_dead_flags, "adds x0, x0, #1", "subs x1, x1, #2"
swap ordering_frame_slots, "stur x0, [sp, #-8]", "stur x1, [sp, #-16]"
swap ordering_floats, "fadd d0, d0, d1", "scvtf d2, x0"
swap ordering_vectors, "add v0.4s, v0.4s, v1.4s", "movi v2.4s, #1"
swap semantic_live_flags, "adds x0, x0, #1", "subs x1, x1, #2", "cset x2, eq"
swap semantic_two_loads, "ldr x2, [x0]", "ldr x3, [x1]"
swap semantic_overlapping_slots, "stp x0, x1, [sp, #-16]", "stur x2, [sp, #-8]"
swap semantic_write_back, "ldr x1, [x0], #8", "mov x2, x0"
swap semantic_kept_bits, "movk x0, #1", "mov x0, #0x20000"
swap semantic_accumulator, "mla v0.4s, v1.4s, v2.4s", "movi v0.4s, #1"
swap semantic_barrier, "dmb ish", "str x0, [x1]"

begin equivalent_renamed
    add ONE, x0, #1
    add TWO, x1, #2
    sub x0, ONE, TWO
    ret
finish equivalent_renamed

begin equivalent_operands
    either "mul x0, x1, x2", "mul x0, x2, x1"
    ret
finish equivalent_operands

begin semantic_difference
    either "sub x0, x1, x2", "sub x0, x2, x1"
    ret
finish semantic_difference

begin ordering_addresses
    exchanged "adrp x0, .Lhalf", "adrp x1, .Ltext"
    add x0, x0, :lo12:.Lhalf
    add x1, x1, :lo12:.Ltext
    ret
finish ordering_addresses

begin semantic_other_literal
    adrp ONE, EITHER(.Lhalf, .Ltext)
    mov TWO, #1
    add x0, ONE, :lo12:EITHER(.Lhalf, .Ltext)
    ret
finish semantic_other_literal

begin equivalent_inverted
    either "tbz x0, #3, 1f", "tbnz x0, #3, 2f"
    exchanged "2: mov x0, #1; ret", "1: mov x0, #2; ret"
finish equivalent_inverted

begin semantic_inverted
    either "cbz x0, 1f", "cbnz x0, 1f"
    mov x0, #1
1:  ret
finish semantic_inverted

#define COUNT EITHER(x19, x20)
#define SUM EITHER(x20, x19)
    .macro saved name, told, then
begin \name
    stp x29, x30, [sp, #-32]!
    stp COUNT, SUM, [sp, #16]
    mov x29, sp
    .cfi_def_cfa x29, 32
    .cfi_offset \told, -16
    .cfi_offset \then, -8
    mov COUNT, x0
    mov SUM, #0
1:  bl outside
    add SUM, SUM, x0
    subs COUNT, COUNT, #1
    b.ne 1b
    mov x0, SUM
    ldp COUNT, SUM, [sp, #16]
    ldp x29, x30, [sp], #32
    ret
finish \name
    .endm
saved equivalent_saved, COUNT, SUM
saved semantic_stale_unwind_rules, x19, x20

/* The arms change places. */
    .macro switch name, first, second
begin \name
    cmp w0, #1
    b.hi 4f
    mov w8, w0
    adrp x9, 3f
    add x9, x9, :lo12:3f
    adr x10, 5f
    ldrb w11, [x9, x8]
    add x10, x10, x11, lsl #2
    br x10
5:  exchanged "1: mov x0, #10; ret", "2: add x0, x1, #20; ret"
4:  ret
finish \name
    .section .rodata
3:  .byte (\first - 5b) / 4, (\second - 5b) / 4
    .endm
switch ordering_jump_table, 1b, 2b
switch semantic_stale_jump_table, EITHER(1b, 2b), EITHER(2b, 1b)

    .section .rodata.cst8, "aM", @progbits, 8
.Lhalf:
    .double 0.5
    .section .rodata.str1.1, "aMS", @progbits, 1
.Ltext:
    .asciz "text"
