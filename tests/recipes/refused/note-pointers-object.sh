#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two notes of one owner and type change places in an object, and differ only in their relocations"}
h='struct note { int name, size, type; char owner[4]; void (*run)(void); };
void x(void), y(void);
#define NOTE(f) {4, 8, 1, "app", f}
__attribute__((section(".note.hooks"), aligned(8))) const struct note hooks[2] ='
echo "$h {NOTE(x), NOTE(y)};" > a/n.c
echo "$h {NOTE(y), NOTE(x)};" > b/n.c
cat > m.c <<'EOF'
extern const struct note { int name, size, type; char owner[4]; void (*run)(void); } hooks[2];
void x(void) { __builtin_puts("x"); }
void y(void) { __builtin_puts("y"); }
int main(void) { for (int i = 0; i < 2; i++) hooks[i].run(); }
EOF
for s in a b; do (cd $s && gcc -O2 -fno-pie -c n.c -o out && gcc -no-pie ../m.c out -o run); done
[ "$(a/run)" != "$(b/run)" ]
