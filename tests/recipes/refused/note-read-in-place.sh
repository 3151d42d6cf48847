#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two notes of different types change places in an array, and code reads the first by its address"}
h='struct note { int name, size, type; char owner[4]; int value; };
#define NOTE(type, value) {4, 4, type, "app", value}
__attribute__((section(".note.app"), aligned(4))) const struct note notes[2] ='
echo "$h {NOTE(1, 10), NOTE(2, 20)};" > a/n.c
echo "$h {NOTE(2, 20), NOTE(1, 10)};" > b/n.c
cat > m.c <<'EOF'
extern const struct note { int name, size, type; char owner[4]; int value; } notes[2];
int main(void) { __builtin_printf("%d", notes[0].value); }
EOF
for s in a b; do (cd $s && gcc -O2 ../m.c n.c -o out); done
[ "$(a/out)" != "$(b/out)" ]
