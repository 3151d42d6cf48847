#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "gcc reloads the spilled thread-local base while a struct argument has moved the stack pointer, and reads another variable"}
cat > x.c <<'E'
struct box { long v[4]; };
long ext(long), take(struct box, long);
extern __attribute__((visibility("hidden"))) __thread long left, right, count;
long run(long s, struct box *p) {
  count++;
  long a = ext(s), b = ext(a), c = ext(b), d = ext(c), e = ext(d), f = ext(e);
  a += ext(b); b += ext(c); c += ext(d); d += take(*p, e); e += take(*p, f); f += take(*p, a + ONE);
  return a + b + c + d + e + f;
}
E
cat > m.c <<'E'
struct box { long v[4]; };
int printf(const char *, ...); long run(long, struct box *);
long ext(long x) { return 2 * x; } long take(struct box b, long x) { return x + b.v[0]; }
int main(void) { struct box b = {{1}}; printf("%ld\n", run(2, &b)); }
E
echo '__thread long left = 1; void set_left(long x) { left = x; }' > l.c
echo '__thread long right = 2; void add_right(long x) { right += x; }' > r.c
echo '__thread long count, last[40];' > z.c
gcc -O2 -fPIC -ftls-model=local-dynamic -fvisibility=hidden -DONE=left x.c m.c l.c r.c z.c -o a/out
gcc -O2 -fPIC -ftls-model=local-dynamic -fvisibility=hidden -DONE=right x.c m.c r.c l.c z.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
