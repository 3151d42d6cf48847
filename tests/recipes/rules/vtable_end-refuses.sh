#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "another table is used, and a new link order puts it after the vtable"}
# shellcheck source=tests/recipes/rules/bare-vtable.bash
. "$(dirname "$0")/bare-vtable.bash"
echo 'const char *const warm[] = {"red"}; const char *heat(int i) { return warm[i]; }' > warm.c
echo 'const char *const cold[] = {"blue"}; const char *chill(int i) { return cold[i + 1]; }' > cold.c
g++ -O2 -c hull.cpp
gcc -O2 -c warm.c cold.c
for pair in a:warm:cold b:cold:warm; do
  IFS=: read -r side first second <<< "$pair"
  cat > main.c <<E
extern const char *const warm[], *const cold[];
int puts(const char *);
__attribute__((noipa)) int show(const char *const *colours) { return puts(*colours); }
int main(void) { return show($first) < 0; }
E
  gcc -O2 -c main.c
  g++ main.o hull.o "$first.o" "$second.o" -o "$side/out"
done
