#include "sides.h"
    .intel_syntax noprefix
#define ONE EITHER(r8, r9)
#define TWO EITHER(r9, r8)

swap ordering_dead_flags, "add rax, 1", "sub rdx, 2"
swap ordering_frame_slots, "mov [rsp - 8], rdi", "mov [rsp - 16], rsi"
swap ordering_constant, "movsd xmm0, [rip + .Lhalf]", "mov [rdi], rsi"
swap ordering_addresses, "lea rax, [rip + .Lhalf]", "lea rdx, [rip + .Ltext]"
swap semantic_live_flags, "add rax, 1", "sub rdx, 2", "sete al"
swap semantic_two_loads, "mov rax, [rdi]", "mov rdx, [rsi]"
swap semantic_overlapping_slots, "mov [rsp - 12], rdi", "mov [rsp - 16], rsi"
swap semantic_slot_and_pointer, "mov [rsp - 8], rdi", "mov rax, [rsi]"
swap semantic_partial_write, "mov al, 1", "mov eax, 512"
swap semantic_implicit_operand, "cqo", "mov rcx, rdx"
swap semantic_barrier, "rdtsc", "mov r8, rdi"
swap semantic_division, "div rcx", "mov [rdi], rsi"

begin equivalent_renamed
    lea ONE, [rdi + 1]
    lea TWO, [rsi + 2]
    sub ONE, TWO
    mov rax, ONE
    ret
finish equivalent_renamed

begin equivalent_operands
    either "lea rax, [rdi + rsi]", "lea rax, [rsi + rdi]"
    ret
finish equivalent_operands

begin semantic_difference
    either "cmp rdi, rsi", "cmp rsi, rdi"
    setl al
    ret
finish semantic_difference

begin semantic_new_register
    lea ONE, [rdi + 1]
    mov [rsi], ONE
    ret
finish semantic_new_register

begin semantic_arguments
    mov ONE, 1
    mov TWO, 2
    jmp outside@PLT
finish semantic_arguments

begin semantic_other_literal
    either "lea rax, [rip + .Lhalf]", "lea rax, [rip + .Ltext]"
    exchanged "inc rcx", "inc rdx"
    ret
finish semantic_other_literal

begin equivalent_long_branch
    test edi, edi
    either "je 1f", "{disp32} je 1f"
    inc eax
1:  ret
finish equivalent_long_branch

/* Two saved registers exchange roles in a loop. `told` is what the unwind rules name first. */
#define COUNT EITHER(rbx, r12)
#define SUM EITHER(r12, rbx)
    .macro saved name, told, then
begin \name
    push COUNT
    .cfi_def_cfa_offset 16
    .cfi_offset \told, -16
    push SUM
    .cfi_def_cfa_offset 24
    .cfi_offset \then, -24
    mov COUNT, rdi
    xor SUM, SUM
1:  call outside@PLT
    add SUM, rax
    dec COUNT
    jne 1b
    mov rax, SUM
    pop SUM
    .cfi_def_cfa_offset 16
    pop COUNT
    .cfi_def_cfa_offset 8
    ret
finish \name
    .endm
saved equivalent_saved, COUNT, SUM
saved semantic_stale_unwind_rules, rbx, r12

begin semantic_saved_value_used
    push COUNT
    push SUM
    mov rax, [rsp]
    pop SUM
    pop COUNT
    ret
finish semantic_saved_value_used

begin ordering_past_a_push
    either "mov eax, 1", ""
    push rbx
    .cfi_def_cfa_offset 16
    either "", "mov eax, 1"
    pop rbx
    .cfi_def_cfa_offset 8
    ret
finish ordering_past_a_push

/* The linker makes stubs in the order of the calls. */
begin equivalent_other_stubs
    test edi, edi
    either "je 1f", "jne 2f"
    exchanged "2: jmp left@PLT", "1: jmp right@PLT"
finish equivalent_other_stubs

/* The arms change places. */
    .macro switch name, first, second
begin \name
    and edi, 1
    lea rdx, [rip + 3f]
    movsxd rax, dword ptr [rdx + rdi*4]
    add rax, rdx
    jmp rax
    exchanged "1: mov eax, 10; ret", "2: lea eax, [rsi + 20]; ret"
finish \name
    .section .rodata
    .balign 4
3:  .long \first - 3b, \second - 3b
    .endm
switch ordering_jump_table, 1b, 2b
switch semantic_stale_jump_table, EITHER(1b, 2b), EITHER(2b, 1b)

/* The landing pads change places. */
    .macro catch name, first, second
begin \name
    .cfi_lsda 0x1b, .Ltable\@
1:  call outside@PLT
2:  call outside@PLT
3:  ret
    exchanged "4: mov eax, 10; ret", "5: lea eax, [rsi + 20]; ret"
finish \name
    .section .gcc_except_table, "a"
.Ltable\@:
    .byte 0xff, 0xff, 1, 8
    .uleb128 1b - \name, 2b - 1b, \first - \name, 0
    .uleb128 2b - \name, 3b - 2b, \second - \name, 0
    .endm
catch ordering_landing_pads, 4b, 5b
catch semantic_stale_landing_pads, EITHER(4b, 5b), EITHER(5b, 4b)

/* Whoever enters in the middle runs another instruction. */
begin semantic_second_entry
    either "inc eax", "inc edx"
.Lmiddle:
    either "inc edx", "inc eax"
    ret
finish semantic_second_entry
    .data
middle:
    .quad .Lmiddle
    .size middle, 8

/* The callee takes an argument where the convention has none. */
begin helper
    lea rax, [r11 + 1]
    ret
finish helper

begin semantic_private_convention
    push rbx
    either "mov r11d, 1", "mov ebx, 1"
    either "mov ebx, 2", "mov r11d, 2"
    call helper
    pop rbx
    ret
finish semantic_private_convention

    .section .rodata.cst8, "aM", @progbits, 8
.Lhalf:
    .double 0.5
    .section .rodata.str1.1, "aMS", @progbits, 1
.Ltext:
    .asciz "text"
