#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A macro is defined by the second inclusion of a header instead of the first, so gdb does not see it in f"}
cat > x.c <<'E'
#include "h.h"
int f(void) { return 1; }
#include "h.h"
int main(void) { return f() - 1; }
E
for p in a:0 b:1; do s=${p%:*}; cp x.c $s/; printf '#if __COUNTER__ == %s\n#define LIMIT 5\n#endif\n' ${p#*:} > $s/h.h; (cd $s || exit; gcc -g3 -fdebug-prefix-map=$PWD=. -Wl,--build-id=none x.c -o out); echo $s: $(gdb -q -batch -ex 'list f,f' -ex 'p LIMIT' $s/out 2>&1 | tail -1); done
