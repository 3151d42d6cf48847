#!/bin/bash
# Builds two archives in which one member, after the line that is given, has its two functions in either order.
exchange_needs() {
  for n in png gif; do
    cat > $n.c <<END
#include <stdio.h>
__attribute__((constructor)) static void init(void) { puts("$n"); }
int load_$n(void) { return 0; }
int trace_$n(void) { return 1; }
END
  done
  one='int load_png(void); int open_png(void) { return load_png() + 1; }'
  two='int load_gif(void); int open_gif(void) { return load_gif() + 2; }'
  printf '%s\n' "$1" "$one" "$two" > a/open.c
  printf '%s\n' "$1" "$two" "$one" > b/open.c
  echo 'int open_png(void); int main(void) { return open_png() - 1; }' > main.c
  gcc -O2 -c png.c gif.c main.c
  for s in a b; do
    (cd $s && gcc -O2 -c open.c && ar rcD out ../png.o ../gif.o open.o)
    clang-19 -fuse-ld=lld main.o $s/out -o $s/run
  done
  [ "$(a/run)" != "$(b/run)" ]
}
