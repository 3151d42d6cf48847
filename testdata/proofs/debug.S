/* Two instructions change places and two registers exchange roles. STALE names what the second side's
   debug information fails to follow. */
#include "sides.h"
    .intel_syntax noprefix
#define FOLLOWS(what) (SECOND && STALE != what)
#define LINES 1
#define LIST 2
#define SINGLE 3
#define SCOPE 4
    .file 1 "blend.c"

begin blend
    .loc 1 1 0
    lea EITHER(r8, r9), [rdi + 1]
.Lmoved:
#if FOLLOWS(LINES)
    .loc 1 3 0
#else
    .loc 1 2 0
#endif
    either "lea r9, [rsi + 2]", "imul rdx, rdx"
.Lbetween:
#if FOLLOWS(LINES)
    .loc 1 2 0
#else
    .loc 1 3 0
#endif
    either "imul rdx, rdx", "lea r8, [rsi + 2]"
.Lsettled:
    .loc 1 4 0
    lea rax, [EITHER(r8, r9) + EITHER(r9, r8) * 2]
    ret
.Lend:
finish blend

    .section .debug_abbrev
    /* A unit, a function, a variable with a list, a block, and a variable with one location. */
    .byte 1, 0x11, 1, 0x03, 0x08, 0x10, 0x17, 0x11, 0x01, 0x12, 0x06, 0, 0
    .byte 2, 0x2e, 1, 0x03, 0x08, 0x11, 0x01, 0x12, 0x06, 0, 0
    .byte 3, 0x34, 0, 0x03, 0x08, 0x02, 0x17, 0, 0
    .byte 4, 0x0b, 1, 0x11, 0x01, 0x12, 0x06, 0, 0
    .byte 5, 0x34, 0, 0x03, 0x08, 0x02, 0x18, 0, 0, 0

    .section .debug_info
    .long 2f - 1f
1:  .short 4
    .long .debug_abbrev
    .byte 8, 1
    .asciz "blend.c"
    .long .debug_line
    .quad .text
    .long .Lend - blend
    .byte 2
    .asciz "blend"
    .quad .text
    .long .Lend - blend
    .byte 3
    .asciz "second"
    .long .debug_loc
    .byte 4
#if FOLLOWS(SCOPE)
    .quad .Lmoved
    .long .Lbetween - .Lmoved
#else
    .quad .Lbetween
    .long .Lsettled - .Lbetween
#endif
    .byte 5
    .asciz "first"
    .byte 1, 0x58 + (FOLLOWS(SINGLE) & 1), 0, 0, 0
2:

    .section .debug_loc
    .quad EITHER(.Lbetween, .Lsettled) - blend, .Lend - blend
    .short 1
    .byte 0x59 - (FOLLOWS(LIST) & 1)
    .quad 0, 0
