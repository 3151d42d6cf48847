/* `caller` branches, with no relocation, to whichever function comes second. With EXCHANGED every
   byte of `caller` is the same, and it reaches the other one. */
#if defined __thumb__
    .syntax unified
    .thumb
#endif
#if defined __arm__
#define JUMP b
#define RETURN(n) movs r0, n; bx lr
#elif defined __riscv
    .option norelax
#define JUMP j
#define RETURN(n) li a0, n; ret
#elif defined __s390__
#define JUMP j
#define RETURN(n) lghi %r2, n; br %r14
#elif defined __powerpc__
#define JUMP b
#define RETURN(n) li 3, n; blr
#elif defined __mips__
#define JUMP b
#define RETURN(n) li $2, n; jr $ra
#elif defined __loongarch__
#define JUMP b
#define RETURN(n) ori $a0, $zero, n; ret
#endif
#define FUNCTION(name, ...) .type name, %function; name: __VA_ARGS__; .size name, . - name

    .text
FUNCTION(caller, JUMP .Lsecond)
.Lsecond:
#ifndef EXCHANGED
FUNCTION(one, RETURN(1))
FUNCTION(two, RETURN(2))
#else
FUNCTION(two, RETURN(2))
FUNCTION(one, RETURN(1))
#endif
