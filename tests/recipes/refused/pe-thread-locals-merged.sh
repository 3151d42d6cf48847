#!/bin/bash
# {"verdict": ["unknown", "semantic"], "program": "differs", "why": "thread-local variables that were merged into .data change places, and the other is read"}
cat > tls.c <<'X'
#pragma section(".tls",read,write)
#pragma section(".tls$ZZZ",read,write)
__declspec(allocate(".tls")) char _tls_start = 0;
__declspec(allocate(".tls$ZZZ")) char _tls_end = 0;
unsigned _tls_index;
__declspec(thread) char __tls_guard = 1; void __dyn_tls_on_demand_init(void) {}
const struct { void *start, *end, *index, *callbacks; unsigned fill, flags; } _tls_used = { &_tls_start, &_tls_end, &_tls_index };
X
echo '__declspec(thread) int red = 1; int one(int x) { return x + 1; }' > red.c
echo '__declspec(thread) int blue = 2; int two(int x) { return x * 3; }' > blue.c
echo '__declspec(thread) int green = 3;' > green.c
echo 'extern __declspec(thread) int red, blue; int one(int), two(int); int start(void) { return one(two(USE)); }' > main.c
cc="clang-19 --target=x86_64-pc-windows-msvc -O2 -c"
$cc tls.c red.c blue.c green.c
ld="lld-link /entry:start /subsystem:console /nodefaultlib /timestamp:0 /debug:symtab /merge:.tls=.data"
$cc -DUSE=red main.c;  $ld tls.o main.o red.o blue.o green.o /out:a/out
$cc -DUSE=blue main.c; $ld tls.o main.o blue.o red.o green.o /out:b/out
