#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a read goes to the other of two static WebAssembly globals whose names differ by a counter"}
cat > x.c <<'E'
#define GLOBAL static int __attribute__((address_space(1)))
int f(void) {
    int result;
    GLOBAL n;
    n = 1;
    if (OUTER) result = n;
    {
        GLOBAL n;
        if (!OUTER) result = n;
        n = 2;
    }
    return result;
}
E
clang --target=wasm32 -DOUTER=1 -c x.c -o a/out
clang --target=wasm32 -DOUTER=0 -c x.c -o b/out
# The first returns 1, and the second 0.
for side in a b; do wasm-ld --no-entry --export=f --strip-all $side/out -o $side.wasm; done
[ "$(cksum < a.wasm)" != "$(cksum < b.wasm)" ]
