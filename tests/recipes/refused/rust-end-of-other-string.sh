#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "two byte strings trade places while no function moves, and a call passes the end of the other, which is the start of one static on both sides"}
echo 'pub static MAGIC: [u8; 3] = [1, 2, 3];' > dep.rs
cat > x.in <<'X'
use std::hint::black_box as b;
extern "C" { fn write(fd: i32, text: *const u8, length: usize) -> isize; }
const UNIX: &[u8] = b"alpha\0\0\0\0";
const WIDE: &[u8] = b"charlie\0\0";
#[inline(never)] fn show(text: &[u8]) { unsafe { write(1, text.as_ptr(), text.len()) }; }
#[inline(never)] fn all() { let FIRST_ = FIRST.trim_ascii(); let SECOND_ = SECOND.trim_ascii(); show(UNIX_); show(WIDE_) }
#[inline(never)] fn suffix(end: *const u8, n: usize) { show(unsafe { std::slice::from_raw_parts(end.sub(n), n) }) }
fn main() { all(); suffix(b(SECOND.as_ptr_range().end), b(9)); b(&dep::MAGIC); }
X
rustc -O --crate-type rlib dep.rs
build() {
    sed "s/FIRST/$2/g; s/SECOND/$3/g" x.in > x.rs
    rustc --edition 2021 -Awarnings -O -Cprefer-dynamic -Crpath --extern dep=libdep.rlib x.rs -o "$1/out"
}
build a UNIX WIDE
build b WIDE UNIX
[ "$(a/out | od -c)" != "$(b/out | od -c)" ]
