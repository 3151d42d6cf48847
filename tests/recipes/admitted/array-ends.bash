#!/bin/bash
# Units in which gcc makes an array's start from its end, and `link SIDE UNITS...`.
unit() {
    cat > "$1.c" <<E
struct range { const char *start, *end; };
static const char $1_bytes[] = {$2};
void $1(struct range *to) { to->start = $1_bytes; to->end = $1_bytes + sizeof $1_bytes; }
E
}
cat > main.c <<'E'
#include <stdio.h>
struct range { const char *start, *end; };
void one(struct range *), two(struct range *), three(struct range *);
static void show(void (*get)(struct range *)) { struct range r; get(&r); printf("%d %d\n", r.start[0], r.end[-1]); }
int main(void) { show(one); show(two); show(three); }
E
unit one '1, 2, 3, 4, 5'
unit two '6, 7, 8, 9, 10'
unit three '11, 12, 13, 14, 15, 16, 17'
link() { gcc -O2 -s main.c "${@:2}" -o "$1/out"; }
