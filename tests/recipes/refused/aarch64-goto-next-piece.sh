#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a goto after a call leads to the next handler, which is another on each side"}
echo '#define NEXT goto *handlers[*code++];
#define DO_add add: x += 5; NEXT
#define DO_flip flip: x ^= 3; NEXT
#define DO(name) DO_##name
#define HANDLER(name) DO(name)
__attribute__((noinline)) void note(void) { __builtin_puts("odd"); }
__attribute__((noinline)) int run(const char *code, int x) {
    static void *const handlers[] = {&&end, &&test, &&add, &&flip};
    NEXT
    test: if (x & 1) { note(); goto ONE; } x++; NEXT
    HANDLER(ONE) HANDLER(OTHER)
    end: return x;
}
int main(int n, char **v) { __builtin_printf("%d", run((char[]){1, 2, 0}, n)); }' > x.c
build() { aarch64-linux-gnu-gcc -O0 -fno-asynchronous-unwind-tables -fno-unwind-tables -s x.c "$@"; }
build -DONE=add -DOTHER=flip -o a/out
build -DONE=flip -DOTHER=add -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
