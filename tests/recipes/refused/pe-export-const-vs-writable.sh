#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "The exported variable verbose is in .data in a and in read-only .rdata in b, so a client's write faults"}

# An exported variable that is zero and that the DLL itself does not use: writable in a, read-only in b.
for s in a b; do
  [ $s = a ] && c= || c=const
  echo "int used = 1; const int table[4] = {1, 2, 3, 4}; __declspec(dllexport) $c int verbose = 0;
__declspec(dllexport) int f(int i) { return table[i] + used++; }" > t.c
  clang --target=x86_64-pc-windows-msvc -O1 -c t.c; lld-link /dll /noentry /timestamp:0 t.o /out:x.dll; mv x.dll $s/out
done
