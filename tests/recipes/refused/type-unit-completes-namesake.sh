#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "a struct gains a definition, which has the outline of another unit's namesake and another member type"}
echo 'struct cell { int v; }; struct cell first = { 0x3f800000 }; void *get(void) { return &first; }' > one.c
cat > two.c <<'END'
#include "cell.h"
void *get(void);
struct cell *p; float scale;
int main(void) {
  p = get();
  return 0;
}
END
echo 'struct cell;' > cell.h
gcc -g one.c two.c -o a/out
echo 'struct cell { float v; };' > cell.h
gcc -g -fdebug-types-section one.c two.c -o b/out
