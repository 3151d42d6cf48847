#!/bin/bash
# {"verdict": ["ordering"], "why": "a string with a control character is followed by other merged strings on each side"}
cat > one.c <<'E'
int puts(const char *);
int one(void) { return puts("\005Summary") + puts("shared") + puts("its own"); }
E
echo 'int puts(const char *); int two(void) { return puts("shared") - 1; }' > two.c
echo 'int main(void) { return 0; }' > main.c
gcc -O2 main.c one.c two.c -o a/out
gcc -O2 main.c two.c one.c -o b/out
