#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "clang spills the base of the thread-local block to a frame that it reaches through rbx, and the offset from it reaches another variable"}
cat > x.c <<'E'
long ext(long); void use(void *);
extern __attribute__((visibility("hidden"))) __thread long left, right, count;
long run(int n, long s) {
  char vla[n]; _Alignas(64) char line[64]; use(vla); use(line);
  count++;
  long a = ext(s), b = ext(a), c = ext(b), d = ext(c), e = ext(d), f = ext(e);
  for (int i = 0; i < n; i++) { a += ext(b); b += ext(c); c += ext(d); d += ext(e); e += ext(f); f += ext(a); }
  if (a & 1) return 0;
  return a + b + c + d + e + f + ONE;
}
E
cat > m.c <<'E'
int printf(const char *, ...); long run(int, long);
__thread long count = 1, buffer[40] = {1};
long ext(long x) { return 2 * x; } void use(void *p) {}
int main(void) { printf("%ld\n", run(2, 2)); }
E
echo '__thread long left = 1; void set_left(long x) { left = x; }' > l.c
echo '__thread long right = 2; void add_right(long x) { right += x; }' > r.c
echo '__thread long last[40] = {1};' > z.c
clang-19 -O2 -fPIC -fvisibility=hidden -DONE=left x.c m.c l.c r.c z.c -o a/out
clang-19 -O2 -fPIC -fvisibility=hidden -DONE=right x.c m.c r.c l.c z.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
