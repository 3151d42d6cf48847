#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a note points to the other of two functions, which clang then emits first, so the note keeps its bytes"}
h='struct note { int name, size, type; char owner[4]; int (*run)(void); };
static int x(void) { return 1; }
static int y(void) { return 2; }
__attribute__((section(".note.hook"), aligned(8))) const struct note hook = {4, 8, 1, "app",'
t='}; int (*const all[])(void) = {x, y};'
echo "$h x $t" > a/n.c
echo "$h y $t" > b/n.c
cat > m.c <<'EOF'
extern const struct note { int name, size, type; char owner[4]; int (*run)(void); } hook;
int main(void) { __builtin_printf("%d", hook.run()); }
EOF
for s in a b; do (cd $s && clang-19 -O2 -fno-pie -no-pie ../m.c n.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
