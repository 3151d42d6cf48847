#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "an address that only a dead arm reads is also the function's result"}
cat > pick.c <<'E'
int puts(const char *);
static const char one[8] = "one", two[8] = "two";
const char *pass(const char *text) { return text; }
const char *pick(long count) {
  register long n = count;
  register const char *text asm("rax") = FROM;
  if (n > 0) { if (n > 0) text = 0; else text = pass(text); }
  return text;
}
int main(void) { puts(pick(0)); return one[0] == *pass(two); }
E
gcc -O0 -DFROM=one pick.c -o a/out
gcc -O0 -DFROM=two pick.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
