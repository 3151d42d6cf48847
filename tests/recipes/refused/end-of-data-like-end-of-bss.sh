#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a callee gets the end of the last array of .bss for that of the last array of .data, and it passes for the end of .data rounded up"}
cat > x.c <<'E'
int defaults[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
int current[12];
int back(const int *end);
void fill(void);
int main(void) {
  fill();
  __builtin_printf("%d", back(TABLE + 12));
}
E
cat > y.c <<'E'
extern int current[], defaults[];
void fill(void) { current[11] = defaults[11] * 10; }
int back(const int *end) { return end[-1]; }
E
clang-19 -O2 -fuse-ld=lld -DTABLE=defaults x.c y.c -o a/out
clang-19 -O2 -fuse-ld=lld -DTABLE=current x.c y.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
