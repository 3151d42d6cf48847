#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two labels of a computed goto change places, and each runs on after a call"}
echo 'int puts(const char *);
#define STEP(name) __attribute__((noinline)) void do_##name(void) { puts(#name); }
STEP(open) STEP(read) STEP(check) STEP(close)
#define AT(name) name: do_##name();
#define STAGE(name) AT(name)
__attribute__((noinline)) int resume(int stage) {
    static void *const stages[] = {&&open, &&read, &&check, &&close};
    goto *stages[stage];
    STAGE(open) STAGE(ONE) STAGE(OTHER) STAGE(close)
    return 0;
}
int main(int n, char **v) { return resume(n); }' > x.c
build() { aarch64-linux-gnu-gcc -O2 -fno-asynchronous-unwind-tables -fno-unwind-tables -s x.c "$@"; }
build -DONE=read -DOTHER=check -o a/out
build -DONE=check -DOTHER=read -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
