#!/bin/bash
# {"verdict": ["semantic", "unknown"], "why": "two members offer one weak function. One has no .note.GNU-stack, so GNU ld makes the stack executable if it is taken"}
printf '.weak f\n.type f, @function\nf: ret\n.size f, . - f\n' > bare.s
{ cat bare.s; echo '.section .note.GNU-stack, "", @progbits'; } > noted.s
gcc -c bare.s noted.s
ar rcD a/out bare.o noted.o
ar rcD b/out noted.o bare.o
cat > m.c <<'E'
void f(void);
int system(const char *);
int main(void) { f(); return system("grep -F [stack] /proc/$PPID/maps | cut -d\" \" -f2"); }
E
for s in a b; do gcc m.c $s/out -o $s/prog 2> /dev/null; done
[ "$(a/prog)" != "$(b/prog)" ]
