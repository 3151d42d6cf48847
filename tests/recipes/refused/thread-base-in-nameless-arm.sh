#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "arms of a switch add another array's offset to the thread pointer, and the link order changes"}
echo 'extern __attribute__((tls_model("local-exec"))) __thread long one[4], two[4];
void show_one(void), show_two(void);
static __thread long runs; long g;
__attribute__((noinline)) void use(long *p) { *p += 3; }
__attribute__((noinline)) void run(int i) {
    use(&runs);
    switch (i) {
    case 0: use(ARRAY); break; case 1: use(ARRAY + 1); break; case 2: __builtin_puts("x"); break;
    case 3: g++; break; case 4: __builtin_putchar(3); break; case 5: g *= 3;
    }
    use(&runs);
}
int main(int n, char **v) { run(n); show_one(); show_two(); }' > x.c
echo '__thread long one[4] = {1}; void show_one(void) { __builtin_printf("%ld ", one[1]); }' > one.c
echo '__thread long two[4] = {2}; void show_two(void) { __builtin_printf("%ld,", two[1]); }' > two.c
build() { gcc -O2 -fno-asynchronous-unwind-tables -fno-pie -no-pie -s x.c "$@"; }
build -DARRAY=one one.c two.c -o a/out
build -DARRAY=two two.c one.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
