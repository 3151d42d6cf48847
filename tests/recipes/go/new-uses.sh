#!/bin/bash
# {"verdict": ["semantic"], "most": 2, "names": ["code of main.label", "main.badge is only in"], "why": "a line that uses old strings, numbers and types earlier moves them all, and is still one finding"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
cat > main.go <<'E'
package main

import (
	"fmt"
	"os"
)

//go:noinline
func label(count int) {
	fmt.Println(count)
}

//go:noinline
func badge(count int) any { return [3]int{count, 2, 3} }
func main()               { label(len(os.Args)) }
E
build a
sed -i 's/^\tfmt.Println(count)$/\tfmt.Fprintln(os.Stderr, "read", "true", 42, badge(count))\n&/' main.go
build b
