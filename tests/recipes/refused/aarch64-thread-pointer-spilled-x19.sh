#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "clang spills the thread pointer to a frame that it reaches through x19, and an offset over 4 KiB from it reaches another variable"}
cat > x.c <<'E'
long ext(long); void use(void *);
extern __attribute__((visibility("hidden"))) __thread long left, right, count;
long run(int n, long s) {
  char vla[n]; _Alignas(64) char line[64]; use(vla); use(line);
  count++;
  long a = ext(s), b = ext(a), c = ext(b), d = ext(c), e = ext(d), f = ext(e), g = ext(f), h = ext(g), j = ext(h), k = ext(j);
  for (int i = 0; i < n; i++) { a += ext(b); b += ext(c); c += ext(d); d += ext(e); e += ext(f); f += ext(g); g += ext(h); h += ext(j); j += ext(k); k += ext(a); }
  if (a & 1) return 0;
  return a + b + c + d + e + f + g + h + j + k + ONE;
}
E
cat > m.c <<'E'
int printf(const char *, ...); long run(int, long);
__thread long count = 1, buffer[1000] = {1};
long ext(long x) { return 2 * x; } void use(void *p) {}
int main(void) { printf("%ld\n", run(2, 2)); }
E
echo '__thread long left = 1; void set_left(long x) { left = x; }' > l.c
echo '__thread long right = 2; void add_right(long x) { right += x; }' > r.c
echo '__thread long last[40] = {1};' > z.c
clang-19 --target=aarch64-linux-gnu -O2 -fvisibility=hidden -DONE=left x.c m.c l.c r.c z.c -o a/out
clang-19 --target=aarch64-linux-gnu -O2 -fvisibility=hidden -DONE=right x.c m.c r.c l.c z.c -o b/out
[ "$(qemu-aarch64 -L /usr/aarch64-linux-gnu a/out)" != "$(qemu-aarch64 -L /usr/aarch64-linux-gnu b/out)" ]
