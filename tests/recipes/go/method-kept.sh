#!/bin/bash
# {"verdict": ["semantic"], "most": 2, "names": ["code of main.total", "weight is only in"], "why": "the linker now keeps a method, whose slots in its type and its method table are no findings of their own"}
# shellcheck source=tests/recipes/go/shop.bash
. "$(dirname "$0")/shop.bash"
sed -i 's/interface{ price() int }/interface{ price() int; weight() int }/; s/^var stock = .*/var stock = []priced{\&nail{2}}/' main.go
echo 'func (n *nail) weight() int { return n.count * 11 }' >> main.go
build a
sed -i 's/^\treturn$/\tsum += stock[0].weight()\n&/' main.go
build b
