#!/bin/bash
# {"verdict": ["ordering"], "why": "two members change places that hold the same note in one COMDAT group, of which a linker keeps one"}
cat > note.h <<'E'
__asm__(".pushsection .note.dlopen, \"aG\", @note, dl, comdat\n.balign 4\n.long 4, 4, 0x407c0c0a\n.asciz \"FDO\"\n.asciz \"[ ]\"\n.popsection");
E
for n in 1 2; do echo "int f$n(void) { return $n; }" > u$n.c; done
gcc -include note.h -c u1.c u2.c
ar rcD a/out u1.o u2.o
ar rcD b/out u2.o u1.o
