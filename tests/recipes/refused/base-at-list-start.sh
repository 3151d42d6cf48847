#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a biased base lies at the start of .init_array, and its tables change places"}
cat > f.c <<'E'
__attribute__((section(".data.rel.ro"))) const char *const P[2] = {P_, P_ "2"}, *const Q[2] = {Q_, Q_ "2"};
const char *f(long i) { return P[i - BIAS]; }
E
echo 'const char *f(long), *gx(int), *gy(int); int main(int n, char **v) { __builtin_printf("%s %s %s", f(n + BIAS), gx(n), gy(n)); }' > m.c
echo 'extern const char *const red[]; const char *gx(int i) { return red[i]; }' > x.c
echo 'extern const char *const blue[]; const char *gy(int i) { return blue[1 - i]; }' > y.c
build() { gcc -O2 -fPIC -c -DBIAS=$bias -fvisibility=hidden m.c x.c y.c
  head -1 f.c > d.c; { echo 'extern const char *const P[];'; tail -1 f.c; } > u.c
  gcc -O2 -fPIC -c -DP=$1 -DP_=\"$1\" -DQ=$2 -DQ_=\"$2\" d.c; gcc -O2 -fno-pie -c -DP=$1 -DBIAS=$bias u.c
  gcc -no-pie d.o u.o m.o $3 $4 -o $5/out; }
at() { nm a/out | awk -v n=$1 '$3 == n { print "0x" $1 }'; }
bias=2; build red blue x.o y.o a
bias=$((($(at red) - $(at __frame_dummy_init_array_entry)) / 8))
build red blue x.o y.o a; build blue red y.o x.o b
[ "$(a/out)" != "$(b/out)" ]
