#!/bin/bash
# {"verdict": ["semantic"], "program": "same", "why": "A struct aligns a field of its own, while the type of another grows.", "names": ["struct outer", "struct inner"]}
cat > x.c <<'E'
struct inner { long a[N]; };
struct outer { struct inner in; char tag; PAD
  char flag; };
struct outer *current;
E
gcc -g -DN=1 -DPAD= -c x.c -o a/out
gcc -g -DN=2 '-DPAD=_Alignas(8)' -c x.c -o b/out
