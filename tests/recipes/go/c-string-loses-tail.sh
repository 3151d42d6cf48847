#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a string in the C part of a Go program loses a shared tail, and Go turns off the checks of terminators"}
cat > a/x.c <<'E'
int puts(const char *);
void fail(void) { puts("cannot open directory"); }
void kind(void) { puts("directory"); }
E
sed 's/cannot open directory/cannot open /' a/x.c > b/x.c
cat > a/m.go <<'E'
package main

// #include <stdio.h>
// void fail(void), kind(void);
import "C"

func main() { C.fail(); C.kind(); C.fflush(nil) }
E
cp a/m.go b
for s in a b; do (cd $s && echo 'module m' > go.mod && CGO_ENABLED=1 CC=gcc GOFLAGS=-buildvcs=false GOPROXY=off GOTOOLCHAIN=local go build -trimpath -ldflags=-s -o out); done
[ "$(a/out)" != "$(b/out)" ]
