#!/bin/bash
# {"verdict": ["semantic"], "names": ["code of main.count", "used by main.main"], "why": "an edited function does not hide that two strings exchange their tails"}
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
build a world there 's[3:]' 't[39:]' 1
build b there world 't[39:]' 's[3:]' 2
[ "$(a/out 2>&1 | head -1)" != "$(b/out 2>&1 | head -1)" ]
