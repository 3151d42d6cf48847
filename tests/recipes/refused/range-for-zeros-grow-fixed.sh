#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, a constant array of zeros at an odd address grows, and a range-for in one function runs longer"}
cat > a/m.cc <<'E'
#include <stdio.h>
static const char name[] = "other";
static const char pad[] = {0, 0};
static const char more[] = "more";
void send() { for (char c : pad) printf("%d ", c); }
int main() { send(); printf("%s %s\n", name, more); }
E
sed 's/{0, 0}/{0, 0, 0}/' a/m.cc > b/m.cc
for s in a b; do (cd $s && g++ -O0 -s -fno-pie -no-pie m.cc -o out); done
[ "$(a/out)" != "$(b/out)" ]
