#!/bin/bash
# {"verdict": ["semantic"], "program": "differs", "why": "A changed function is exported under another name.", "names": ["old_api", "new_api"]}
echo '__attribute__((export_name(NAME))) int f(int x) { return x + N; }' > x.c
clang --target=wasm32 -O2 -DN=1 '-DNAME="old_api"' -c x.c -o a/out
clang --target=wasm32 -O2 -DN=2 '-DNAME="new_api"' -c x.c -o b/out
