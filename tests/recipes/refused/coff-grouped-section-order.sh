#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "Entries of a grouped section (.rdata$cmd_m) are walked from _a to _z, so their order is the table's order"}

for s in a b; do
  A='__declspec(allocate(".rdata$cmd_m")) const fn entry_open = do_open;'; B='__declspec(allocate(".rdata$cmd_m")) const fn entry_close = do_close;'
  { echo 'typedef void (*fn)(void); void do_open(void), do_close(void);'; echo '#pragma section(".rdata$cmd_m", read)'; if [ $s = a ]; then echo "$A $B"; else echo "$B $A"; fi; } > t.c
  clang --target=x86_64-pc-windows-msvc -O2 -mno-incremental-linker-compatible -c t.c -o $s/out
done
