#!/bin/bash
# `build SIDE TAIL TAIL SLICE SLICE COUNT` makes a program that shows two strings and a slice of each.
export CGO_ENABLED=0 GOFLAGS=-buildvcs=false GOPROXY=off GOTOOLCHAIN=local
printf 'module shop\ngo 1.23\n' > go.mod
build() {
    cat > main.go <<G
package main

const s, t = "hi $2", "a much longer greeting, and so we say: $3"

//go:noinline
func show(x string) { println(x) }

//go:noinline
func count() { println($6) }
func main()  { show(s); show(t); show($4); show($5); count() }
G
    go build -trimpath -ldflags=-w -o "$1/out"
}
