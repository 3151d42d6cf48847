#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two thread-local arrays change places along with their use in a cold part, where the base of the module's block comes from the frame"}
cat > x.c <<'E'
static __thread int P[4] = {P_}, Q[4] = {Q_}, calls[4] = {1};
__attribute__((cold)) int note(int);
int rd(int *);
int f(int a, int b, int c, int d, int e, int g, int h) {
    int sum = 0;
    for (int i = 0; i < g; i++) {
        sum += rd(calls) * a + rd(calls + 1) * b + rd(calls + 2) * c + d * rd(&i) + e;
        if (h < i) { note(0); sum += rd(P); }
    }
    return sum;
}
int bump_red(void) { return ++red[0]; }
int bump_blue(void) { return --blue[0]; }
E
echo 'int note(int x) { return x; } int rd(int *p) { return *p; }' > n.c
echo 'int f(); int main(void) { __builtin_printf("%d", f(1, 2, 3, 4, 5, 6, -1)); }' > m.c
gcc -O2 -fPIC -shared -s -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c n.c -o a/out
gcc -O2 -fPIC -shared -s -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c n.c -o b/out
for s in a b; do gcc m.c $s/out -o $s.run; done
[ "$(./a.run)" != "$(./b.run)" ]
