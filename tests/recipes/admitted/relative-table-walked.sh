#!/bin/bash
# {"verdict": ["ordering"], "why": "a loop steps through clang's table of distances to strings, which all move"}
cat > names.c <<'E'
int puts(const char *);
static const char *const names[] = {"alpha", "beta", "gamma", "delta", "epsilon", "zeta"};
void list(int count) { for (int i = 0; i < count; i++) puts(names[i]); }
E
echo 'int puts(const char *); void list(int); int main(int n, char **v) { puts("zeta"); puts("gamma"); list(n); }' > main.c
clang-19 -O2 -s names.c main.c -o a/out
clang-19 -O2 -s main.c names.c -o b/out
