#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a cold part uses another thread-local variable, and the link order changes"}
echo 'extern __thread long one, two;
void show_one(void), show_two(void);
static __thread long rounds;
__attribute__((cold, noinline)) void warn(void) { __builtin_puts("w"); }
__attribute__((noinline)) long run(int n) {
    for (int i = 0; i < n; i++) { rounds++; __builtin_putchar(65); if (i % 5 == 0) { warn(); VARIABLE += i + 4; } }
    return rounds;
}
int main(int n, char **v) { run(n); show_one(); show_two(); }' > x.c
echo '__thread long one = 1; void show_one(void) { __builtin_printf("%ld ", one); }' > one.c
echo '__thread long two = 2; void show_two(void) { __builtin_printf("%ld,", two); }' > two.c
build() { aarch64-linux-gnu-gcc -O2 -freorder-blocks-and-partition x.c "$@"; }
build -DVARIABLE=one one.c two.c -o a/out
build -DVARIABLE=two two.c one.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
