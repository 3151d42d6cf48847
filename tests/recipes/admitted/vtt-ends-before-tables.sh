#!/bin/bash
# {"verdict": ["ordering"], "why": "a VTT points at the end of a vtable, and another table follows that on each side"}
echo 'struct Region { int size = 1; }; struct Hull : virtual Region { Hull(); int edge; }; Hull::Hull() : edge(2) {}' > hull.cpp
echo 'const char *const warm[] = {"red"};' > warm.c
echo 'const char *const cold[] = {"blue"};' > cold.c
echo 'int main(void) { return 0; }' > main.c
clang++-19 -O0 -fdata-sections -c hull.cpp
clang-19 -O2 -fdata-sections -c warm.c cold.c main.c
for pair in a:warm b:cold; do
  IFS=: read -r side first <<< "$pair"
  printf '%s\n' _ZTI4Hull _ZTI6Region _ZTT4Hull _ZTV4Hull "$first" > order
  clang++-19 -fuse-ld=lld -Wl,--symbol-ordering-file=order main.o hull.o warm.o cold.o -o "$side/out"
done
