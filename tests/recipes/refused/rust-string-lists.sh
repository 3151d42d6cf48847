#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "tails are exchanged between two byte strings"}
cat > x.rs <<'E'
#[inline(never)] fn show(s: &[u8]) { println!("{:?}", std::hint::black_box(s)); }
#[cfg(a)] fn main() { show(b"red\0green"); show(b"one\0three"); }
#[cfg(b)] fn main() { show(b"red\0three"); show(b"one\0green"); }
E
for s in a b; do rustc -O --cfg $s -Cstrip=symbols x.rs -o out; mv out $s/out; done
[ "$(a/out)" != "$(b/out)" ]
