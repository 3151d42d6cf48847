#!/bin/bash
# {"verdict": ["ordering"], "why": "a block copy reads rows that are wider than two variables nearby, which a linker exchanges"}
cat > x.c <<'E'
typedef struct { char text[200]; } row;
row rows[4] = {{{1}}}, copy;
extern int red, blue;
__attribute__((noinline)) void take(long i) { copy = rows[i]; }
int main(int count, char **words) { take(count); return red - blue; }
E
for name in red blue; do echo "int $name = ${#name};" > $name.c; done
for n in {1..6}; do echo "int plain$n(int i) { return i * $n + 77; }" > y$n.c; done
gcc -Os x.c red.c blue.c y{1..6}.c -o a/out
gcc -Os y{6..1}.c x.c blue.c red.c -o b/out
