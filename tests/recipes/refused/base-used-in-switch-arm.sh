#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arrays change places along with their uses, whose base is indexed only in the arms of a jump table"}
cat > x.c <<'E'
int before[64] = {1}, P[8] = {P_}, Q[8] = {Q_}, after[64] = {1};
long run(const char *op, long i) {
  for (long r = 0;; i++) switch (*op++) {
    case 0: return r;
    case 1: r += P[i - 48]; break;
    case 2: r *= 3; break;
    case 3: r ^= P[i - 48]; break;
    case 4: r -= 7; break;
    case 5: r <<= 1; break;
    case 6: r = -r; break;
  }
}
E
echo 'extern int red[], blue[]; long run(const char *, long);
int main(void) { __builtin_printf("%ld %d %d", run((char[]){1, 0}, 48), red[0], blue[0]); }' > m.c
gcc -O2 -fpie -pie -DP=red -DP_=3 -DQ=blue -DQ_=20 x.c m.c -o a/out
gcc -O2 -fpie -pie -DP=blue -DP_=20 -DQ=red -DQ_=3 x.c m.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
