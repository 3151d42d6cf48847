#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a row of a local table of texts is changed to another that the file also has"}
cat > x.c <<'E'
#include <stdio.h>
int main(int n, char **v) {
  char names[][64] = {"red", ROW, "blue"};
  puts("green");
  puts("black");
  puts(names[n]);
}
E
clang-19 -O2 '-DROW="green"' x.c -o a/out
clang-19 -O2 '-DROW="black"' x.c -o b/out
[ "$(a/out)" != "$(b/out)" ]
