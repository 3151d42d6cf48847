#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a label moves to another variable"}
for pair in a:0 b:4; do
  printf '.data\n.globl mark, table\n.type table, @object\n.size table, 8\ntable: .long 1, 2\n.set mark, table + %s\n.size mark, 0\n' "${pair#*:}" | as -o x.o
  ld -shared x.o -o "${pair%:*}/out"
done
