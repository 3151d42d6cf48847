#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms trade places with their entries in a table of distances"}
# shellcheck source=tests/recipes/refused/differ.bash
. "$(dirname "$0")/differ.bash"
cat > x.c <<'E'
#define NEXT goto *(&&end + offsets[*code++]);
#define DO_add add: x += 5; NEXT
#define DO_flip flip: x ^= 3; NEXT
#define DO(name) DO_##name
#define HANDLER(name) DO(name)
__attribute__((noinline)) int run(const char *code, int x) {
    static void *const entries[] = {&&end, &&add, &&flip};
    static const int offsets[] = {0, &&ONE - &&end, &&OTHER - &&end};
    goto *entries[x];
    HANDLER(ONE) HANDLER(OTHER)
    end: return x;
}
int main(int n, char **v) { __builtin_printf("%d", run((char[]){1, 2, 1, 0}, n)); }
E
powerpc64le-linux-gnu-gcc -w -O2 -fno-asynchronous-unwind-tables -s x.c -DONE=add -DOTHER=flip -o a/out
powerpc64le-linux-gnu-gcc -w -O2 -fno-asynchronous-unwind-tables -s x.c -DONE=flip -DOTHER=add -o b/out
differ powerpc64le
