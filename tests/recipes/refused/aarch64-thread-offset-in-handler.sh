#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "handlers of a computed goto use another thread-local variable, and the link order changes"}
echo 'extern __attribute__((visibility("hidden"))) __thread long one, two;
void show_one(void), show_two(void);
static __thread long runs, depth;
#define NEXT goto *handlers[*code++];
__attribute__((noinline)) long run(const char *code) {
    static void *const handlers[] = {&&end, &&add, &&flip, &&put};
    runs++; depth++; NEXT
    add: VARIABLE += 5; NEXT
    flip: VARIABLE ^= 8; NEXT
    put: __builtin_putchar(65); NEXT
    end: return runs + depth--;
}
int main(void) { run((char[]){1, 2, 1, 0}); show_one(); show_two(); }' > x.c
echo '__thread long one = 1; void show_one(void) { __builtin_printf("%ld ", one); }' > one.c
echo '__thread long two = 2; void show_two(void) { __builtin_printf("%ld,", two); }' > two.c
build() { aarch64-linux-gnu-gcc -Os -fPIC -pie -fuse-ld=gold -fno-asynchronous-unwind-tables -fno-unwind-tables -s x.c "$@"; }
build -DVARIABLE=one one.c two.c -o a/out
build -DVARIABLE=two two.c one.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
