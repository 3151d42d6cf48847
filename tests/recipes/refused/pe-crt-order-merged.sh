#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "With .CRT merged into .rdata, the initialisers between __xc_a and __xc_z run in another order; unmerged, the same pair is semantic"}

# Microsoft's C runtime asks for /merge:.CRT=.rdata. Two initialisers run in link order.
cat > main.c <<'E'
typedef void (*fn)(void);
#pragma comment(linker, "/merge:.CRT=.rdata")
#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(allocate(".CRT$XCA")) fn __xc_a[] = {0};
__declspec(allocate(".CRT$XCZ")) fn __xc_z[] = {0};
int level;
int start(void) { for (fn *volatile p = __xc_a; p < __xc_z; p++) if (*p) (*p)(); return level; }
E
for n in 1 2; do cat > u$n.c <<E
extern int level; void init$n(void) { level = $n; }
#pragma section(".CRT\$XCU", read)
__declspec(allocate(".CRT\$XCU")) void (*run$n)(void) = init$n;
E
done
clang --target=x86_64-pc-windows-msvc -O2 -c main.c u1.c u2.c
L="lld-link /nodefaultlib /entry:start /subsystem:console /debug:symtab /timestamp:0"
$L main.o u1.o u2.o /out:a/out; $L main.o u2.o u1.o /out:b/out
