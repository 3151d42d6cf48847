#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "same", "why": "a pointer that only the debugger sees leads to another wide string with the same first letter"}
cat > x.c <<'E'
#include <wchar.h>
__attribute__((noinline)) int show(const wchar_t *text) { return wprintf(L"%ls\n", text); }
int main(void) {
  const wchar_t *state = STATE;
  show(L"started");
  show(L"stopped");
  return 0;
}
E
gcc -O2 -g -DSTATE='L"started"' x.c -o a/out
gcc -O2 -g -DSTATE='L"stopped"' x.c -o b/out
shown() { gdb -nx -batch -ex 'break show' -ex run -ex up -ex 'print state' "$1" 2>&1 | grep '^.1 = ' | grep -o 'L".*"'; }
a=$(shown a/out)
b=$(shown b/out)
[ "$a" != "$b" ]
