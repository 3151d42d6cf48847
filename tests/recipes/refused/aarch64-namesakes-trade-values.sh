#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "statics of one name in two units trade their values behind section anchors, and the link order changes"}
cat > m.c <<'E'
int printf(const char *, ...), u1(int), u2(int), u3(int), u4(int), u5(int);
int main(int n, char **v) { printf("%d %d %d\n", u1(n), u2(n), u3(n) + u4(n) + u5(n)); }
E
echo 'static int pad = 4, count = ONE; int u1(int c) { pad += c; count += c; return pad + count * 5; }' > 1.c
echo 'static int pad = 4, count = OTHER; int u2(int c) { pad += c; count += c; return pad + count * 5; }' > 2.c
for unit in 3 4 5; do echo "int u$unit(int c) { return c * $unit + 1; }" > $unit.c; done
aarch64-linux-gnu-gcc -O2 -DONE=1 -DOTHER=2 m.c 1.c 2.c 3.c 4.c 5.c -o a/out
aarch64-linux-gnu-gcc -O2 -DONE=2 -DOTHER=1 m.c 5.c 4.c 3.c 2.c 1.c -o b/out
run() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$1"; }
[ "$(run a/out)" != "$(run b/out)" ]
