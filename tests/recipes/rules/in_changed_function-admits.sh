#!/bin/bash
# {"verdict": ["semantic"], "most": 1, "why": "a changed function owns the offsets of its jump table"}
cat > x.c <<'E'
int f(int);
int pick(int i) {
  switch (i) { case 0: return f(K); case 1: return f(2) + 1; case 2: return f(3) * 3; case 3: return f(5) - 7; case 4: return f(i) ^ 9; }
  return 0;
}
E
gcc -O2 -fPIC -shared -DK=1 x.c -o a/out
gcc -O2 -fPIC -shared '-DK=f(f(1))' x.c -o b/out
