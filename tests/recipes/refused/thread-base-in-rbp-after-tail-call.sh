#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a function keeps the thread-local base in rbp and reads another variable, and is glued to a tail caller that has a frame pointer"}
cat > f.c <<'E'
void use(void *); long sum(int, long);
long run(int n, long s) { use(0); return sum(n, s); }
E
cat > x.c <<'E'
long ext(long);
extern __attribute__((visibility("hidden"))) __thread long left, right, count;
long sum(int n, long s) {
  count++;
  long a = ext(s), b = ext(a), c = ext(b), d = ext(c);
  for (int i = 0; i < n; i++) { a += ext(b + ONE); count++; }
  return a + b + c + d;
}
E
cat > m.c <<'E'
int printf(const char *, ...); long run(int, long); void set_left(long), add_right(long);
long ext(long x) { return 2 * x; } void use(void *p) {}
int main(int n, char **v) { if (n > 1) set_left(n), add_right(n); printf("%ld\n", run(2, 2)); }
E
echo '__thread long left = 1; void set_left(long x) { left = x; }' > l.c
echo '__thread long right = 2; void add_right(long x) { right += x; }' > r.c
echo '__thread long count, last[40];' > z.c
cc='clang-19 -O2 -fPIC -fvisibility=hidden -fno-asynchronous-unwind-tables'
$cc -fno-omit-frame-pointer -c f.c
$cc -s -DONE=left f.o x.c m.c l.c r.c z.c -o a/out
$cc -s -DONE=right f.o x.c m.c r.c l.c z.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
