#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a loaded list is named __debug_commands, and a new link order permutes it"}
for n in 0 1 2 3; do echo "__attribute__((section(\"__debug_commands\"))) const int command$n = $n;" > $n.c; done
cat > m.c <<'EOF'
extern const int __start___debug_commands[], __stop___debug_commands[];
int main(void) { for (const int *p = __start___debug_commands; p < __stop___debug_commands; p++) __builtin_printf("%d", *p); }
EOF
gcc -O2 -c m.c 0.c 1.c 2.c 3.c
gcc m.o 0.o 1.o 2.o 3.o -o a/out
gcc m.o 0.o 2.o 1.o 3.o -o b/out
[ "$(a/out)" != "$(b/out)" ]
