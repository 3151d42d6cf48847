#!/bin/bash
# `plain` and `inline` add to x.c two functions that show `s` and `t`, and build it with a call of each.
build() {
    gcc -O0 -s -DCALL=a x.c -o a/out
    gcc -O0 -s -DCALL=b x.c -o b/out
}
plain() {
    cat >> x.c <<'E'
void a(void) { show(s); }
void b(void) { show(t); }
int main(void) { CALL(); }
E
    build
}
inline() {
    cat >> x.c <<'E'
static inline void a(void) { show(s); }
void between(void) { show(u); puts(""); }
static inline void b(void) { show(t); }
int main(void) { CALL(); between(); }
E
    build
}
