#!/bin/bash
# Three units whose types pahole writes as BTF.
cat > shapes.h <<'E'
struct point { int x; COORDINATE y; };
struct path { struct path *next; struct point at; };
E
echo '#include "shapes.h"
int length(struct path *p) { return p ? 1 + length(p->next) : 0; }' > path.c
echo 'enum side { LEFT, RIGHT }; struct node { long weight; }; long weigh(enum side s, struct node *n) { return s; }' > side.c
echo 'struct node { char mark; }; long tally(struct node *n) { return 0; }' > tally.c
echo 'int carrier;' > carrier.c
build() { # side, type, objects...
    gcc -O1 -g -c path.c side.c tally.c -DCOORDINATE="$2" && gcc -c carrier.c
    ld -r "${@:3}" -o all.o
    pahole --btf_encode_detached="$1.btf" all.o
    objcopy --add-section .BTF="$1.btf" carrier.o "$1/out"
}
