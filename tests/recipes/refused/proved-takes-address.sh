#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two fields are written in each other's place, and the only function that takes the struct's address has its arms exchanged"}
cat > x.c <<'E'
struct s { int a, b, c, d; } s;
void show(struct s *p) { __builtin_printf("%d %d %d %d", p->a, p->b, p->c, p->d); }
void e(void) { s.a = 1; }
void f(void) { s.b = 2; }
#if A
void g(void) { s.c = 3; }
void h(void) { s.d = 4; }
void end(int x) { if (x) show(&s); else f(); }
#else
void g(void) { s.d = 3; }
void h(void) { s.c = 4; }
void end(int x) { if (!x) f(); else show(&s); }
#endif
int main(void) { e(); f(); g(); h(); end(1); }
E
gcc -O0 -s -DA=1 x.c -o a/out
gcc -O0 -s -DA=0 x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
