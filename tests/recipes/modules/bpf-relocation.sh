#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "names": ["relocations of tracing in .BTF.ext"], "why": "the code is the same, and the loader fits it to another member"}
cat > probe.c <<'X'
struct task { union { int pid, tgid; }; } __attribute__((preserve_access_index));
__attribute__((section("tracing"))) int probe(struct task *task) { return task->MEMBER; }
X
clang --target=bpf -O2 -g -DMEMBER=pid -c probe.c -o a/out
clang --target=bpf -O2 -g -DMEMBER=tgid -c probe.c -o b/out
llvm-strip --strip-debug --keep-section=.BTF --keep-section=.BTF.ext a/out b/out
