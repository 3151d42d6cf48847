#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call names the function that bumps another atomic counter, and rustc emits only the used one, in the order of names"}
cat > x.in <<'E'
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
static COUNTS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];
#[inline(never)] fn aa() { COUNTS[1].fetch_add(1, SeqCst); }
#[inline(never)] fn zzzzzz() { COUNTS[2].fetch_add(1, SeqCst); }
#[inline(never)] fn show(t: &[AtomicU32; 4]) { println!("{t:?}") }
fn main() { CALL(); show(std::hint::black_box(&COUNTS)) }
E
sed s/CALL/aa/ x.in > x.rs
rustc -Awarnings -O -Cstrip=symbols x.rs -o a/out
sed s/CALL/zzzzzz/ x.in > x.rs
rustc -Awarnings -O -Cstrip=symbols x.rs -o b/out
[ "$(a/out)" != "$(b/out)" ]
