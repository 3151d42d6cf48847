#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two arms of a switch are exchanged in a leaf function, which has no unwind entry and whose table names no arm"}
cat > x.c <<'E'
__declspec(dllexport) int apply(int op, int a, int b) {
    switch (op) {
    case 0: return a * b;
    case 1: return a ONE b;
    case 2: return a OTHER b;
    case 3: return a / b;
    case 4: return a << b;
    default: __builtin_unreachable();
    }
}
E
cc() { clang-19 --target=aarch64-windows-gnu -O2 -mllvm -aarch64-min-jump-table-entries=4 -fuse-ld=lld -nostdlib -shared -s -Wl,--no-insert-timestamp,-e,apply x.c "$@"; }
cc -DONE='&' -DOTHER='^' -o out.dll && mv out.dll a/out
cc -DONE='^' -DOTHER='&' -o out.dll && mv out.dll b/out
