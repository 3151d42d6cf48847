#!/bin/bash
# A Go program with an interface, and `build SIDE [LINKER FLAGS]`.
export CGO_ENABLED=0 GOFLAGS=-buildvcs=false GOPROXY=off GOTOOLCHAIN=local
printf 'module shop\ngo 1.23\n' > go.mod
cat > main.go <<'E'
package main

type priced interface{ price() int }
type nail struct{ count int }
type rope struct{ count int }

func (n *nail) price() int { return n.count * 3 }
func (r *rope) price() int { return r.count * 7 }

var stock = []priced{&nail{2}, &rope{5}}

//go:noinline
func total() (sum int) {
	for _, item := range stock {
		sum = 10*sum + item.price()
	}
	return
}
func main() { println("total", total()) }
E
build() { go build -trimpath -ldflags="-s -w $2" -o "$1/out"; }
