#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two inline variables trade places in a table that a $ group gathers, which passes for a pool since they are COMDATs"}
cat > table.cc <<'E'
#define ENTRY(name, text) __attribute__((section(".rdata$cmd_m"), used)) extern inline const char name[8] = text;
#ifdef FIRST
ENTRY(help, "cmd:hlp") ENTRY(quit, "cmd:bye")
#else
ENTRY(quit, "cmd:bye") ENTRY(help, "cmd:hlp")
#endif
E
clang++ --target=x86_64-pc-windows-msvc -std=c++17 -O2 -DFIRST -c table.cc -o a/out
clang++ --target=x86_64-pc-windows-msvc -std=c++17 -O2 -c table.cc -o b/out
# Nothing here runs PE. A program that walks from .rdata$cmd_a to .rdata$cmd_z meets the entries in this order.
entries() {
    lld-link /dll /noentry "$1/out" "/out:$1.dll"
    grep -ao 'cmd:...' "$1.dll"
}
[ "$(entries a)" != "$(entries b)" ]
