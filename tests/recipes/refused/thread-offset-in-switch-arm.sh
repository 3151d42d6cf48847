#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an arm of a switch reads another thread-local array, which takes the place of the first in a new link order"}
for name in red blue; do echo "__thread long ${name}[40] = {${#name}}; long *get_$name(void) { return $name; }" > $name.c; done
cat > m.c <<'E'
extern __thread long NAME[40] __attribute__((tls_model("local-exec")));
__attribute__((noipa)) long other(long n) { return n - 1; }
int main(int n, char **v) {
    long sum = 0;
    for (int i = 0; i < 6 * n; i++) switch (i) {
        case 0: sum += other(1); break;
        case 1: sum ^= other(i); break;
        case 2: sum += NAME[other(n)]; break;
        case 3: sum *= other(2); break;
        case 4: sum -= other(n); break;
    }
    __builtin_printf("%ld", sum);
}
E
gcc -O2 -s -mno-tls-direct-seg-refs -DNAME=red m.c red.c blue.c -o a/out
gcc -O2 -s -mno-tls-direct-seg-refs -DNAME=blue m.c blue.c red.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
