#!/bin/bash
# {"verdict": ["ordering"], "why": "a number equals the address of a variable that is reached only from a section anchor"}
cat > x.c <<'S'
static long first, second, third, fourth;
long count(long n) { first += n; second += first; third += second; return fourth += third; }
S
echo 'char room[4096]; char *spare(void) { return room; }' > y.c
for n in 1 2 3 4 5 6; do echo "int times$n(int x) { return x * 1$n + $n; }" > f$n.c; done
echo 'long count(long); const long limits[2] = {1, LIMIT}; int main(int n, char **v) { return count(limits[n]); }' > m.c
link() { aarch64-linux-gnu-gcc -O2 -fno-pie -no-pie -DLIMIT="$limit" m.c "$@"; }
limit=1 link f[1-6].c x.c y.c -o named
limit=0x$(aarch64-linux-gnu-nm named | sed -n 's/ b third$//p')
link -s f[1-6].c x.c y.c -o a/out
link -s f6.c f5.c f4.c f3.c f2.c f1.c y.c x.c -o b/out
