#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names another function, which passes another string with the same head, and other code slices the tails"}
cat > x.in <<'E'
use std::hint::black_box;
static READ: &str = "mode: read";
static SEEK: &str = "mode: seek";
#[inline(never)] fn show(text: &str) { println!("[{}]", black_box(text)) }
#[inline(never)] fn aa() { show(READ) }
#[inline(never)] fn one() { show(&READ[6..]); black_box(1); }
#[inline(never)] fn two() { show(&SEEK[6..]); black_box(2u8); }
#[inline(never)] fn xyz() { black_box(7); }
#[inline(never)] fn zzzz() { show(SEEK) }
fn main() { one(); two(); xyz(); CALL(); }
E
sed s/CALL/aa/ x.in > x.rs
rustc --edition 2021 -Awarnings -O -Cstrip=symbols x.rs -o a/out
sed s/CALL/zzzz/ x.in > x.rs
rustc --edition 2021 -Awarnings -O -Cstrip=symbols x.rs -o b/out
[ "$(a/out)" != "$(b/out)" ]
