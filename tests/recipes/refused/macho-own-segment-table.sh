#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "A table in the program's own segment, walked from section$start, is permuted; only the section's name __const is looked at, not its segment"}

cat > m.c <<'E'
extern const int start[] __asm("section$start$__PLUGINS$__const");
__attribute__((used, section("__PLUGINS,__const"))) const int entry0 = 7;
int main(int n) { return start[n]; }
E
for n in 1 2; do echo "__attribute__((used, section(\"__PLUGINS,__const\"))) const int entry$n = $n;" > u$n.c; done
clang -w --target=arm64-apple-macos13 -O1 -c m.c u1.c u2.c; L="ld64.lld -arch arm64 -platform_version macos 13 13"; $L m.o u1.o u2.o -o a/out; $L m.o u2.o u1.o -o b/out
