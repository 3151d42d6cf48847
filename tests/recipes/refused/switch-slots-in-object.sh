#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "most": 1, "why": "two slots of the jump table that starts an object's .rodata are exchanged"}
cat > x.c <<'E'
int ext(int);
int run(int op, int x) {
  switch (op) {
  case 0: return ext(x);
  case ONE: return x * 3;
  case OTHER: return x - 7;
  case 3: return x ^ 9;
  case 4: return x << 2;
  case 5: return -x;
  }
  return 0;
}
E
gcc -O0 -c -DONE=1 -DOTHER=2 x.c -o a/out
gcc -O0 -c -DONE=2 -DOTHER=1 x.c -o b/out
