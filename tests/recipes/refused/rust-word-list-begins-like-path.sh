#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the later words of a literal trade places along with their offsets, and its first word passes for the path of a Location"}
cat > x.in <<'X'
use std::hint::black_box as b;
const FILES: &str = "main.rs\0LIST";
static FIRST: &str = FILES.split_at(7).0;
static OTHERS: [&str; 2] = [FILES.split_at(P).1.split_at(6).0, FILES.split_at(Q).1.split_at(6).0];
static WHOLE: &str = FILES;
fn main() { println!("{} {:?}", b(&FIRST), b(&OTHERS)); println!("{:?}", b(&WHOLE)); }
X
build() { sed "s/LIST/$2/; s/(P)/($3)/; s/(Q)/($4)/" x.in > x.rs; rustc -O -Cprefer-dynamic -Crpath x.rs -o "$1/out"; }
build a 'lib.rs\\0net.rs\\0' 8 15
build b 'net.rs\\0lib.rs\\0' 15 8
[ "$(a/out)" != "$(b/out)" ]
