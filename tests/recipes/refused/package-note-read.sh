#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a program defines its package note in C and prints it"}
for s in a b; do
  cat > $s/m.c <<EOF
__attribute__((section(".note.package"), aligned(4)))
const struct { unsigned name, size, type; char owner[4], json[16]; } package = {4, 16, 0xcafe1a7e, "FDO", "{\"version\":\"$s\"}"};
int main(void) { __builtin_puts(package.json); }
EOF
  (cd $s && gcc -O2 m.c -o out)
done
[ "$(a/out)" != "$(b/out)" ]
