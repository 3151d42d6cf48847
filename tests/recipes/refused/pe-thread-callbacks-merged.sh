#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "TLS callbacks that were merged into .rdata run in another order"}
cat > main.c <<'X'
typedef void (*fn)(void);
#pragma comment(linker, "/merge:.CRT=.rdata")
#pragma section(".CRT$XLA", read)
#pragma section(".CRT$XLZ", read)
__declspec(allocate(".CRT$XLA")) const fn __xl_a = 0;
__declspec(allocate(".CRT$XLZ")) const fn __xl_z = 0;
#pragma section(".tls",read,write)
#pragma section(".tls$ZZZ",read,write)
__declspec(allocate(".tls")) char _tls_start = 0;
__declspec(allocate(".tls$ZZZ")) char _tls_end = 0;
unsigned _tls_index;
const struct { const void *start, *end, *index, *callbacks; unsigned fill, flags; } _tls_used = { &_tls_start, &_tls_end, &_tls_index, &__xl_a + 1 };
int level; void keep0(void), keep1(void), keep2(void), keep3(void);
int start(void) { keep0(); keep1(); keep2(); keep3(); return level; }
X
# Each unit keeps its callback alive by a volatile read.
for n in 0 1 2 3; do { echo "extern int level; void init$n(void) { level = level * 10 + $n; }"; echo '#pragma section(".CRT$XLB", read)'; echo '__declspec(allocate(".CRT$XLB"))' "void (*const run$n)(void) = init$n;"; echo "void keep$n(void) { (void)*(void *const volatile *)&run$n; }"; } > u$n.c; done
clang-19 --target=x86_64-pc-windows-msvc -O2 -c main.c u?.c
L="lld-link /nodefaultlib /entry:start /subsystem:console  /timestamp:0"
$L main.o u0.o u1.o u2.o u3.o /out:a/out; $L main.o u0.o u2.o u1.o u3.o /out:b/out
