#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a call passes the longer of two directories, the shorter one runs on into the next literal, and the other length passes for that of a path"}
cat > a/m.rs <<'EOF'
#![no_std]
#![no_main]
#[link(name = "c")]
extern "C" { fn write(fd: i32, text: *const u8, length: usize) -> isize; }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
const SHORT: &str = "/usr/share/";
const LONG: &str = "/usr/share/doc/";
#[inline(never)]
fn show(text: &str) { unsafe { write(1, text.as_ptr(), text.len()) }; }
#[no_mangle]
extern "C" fn main() -> i32 { show(SHORT); show("doc/"); show(LONG); other(); 0 }
#[no_mangle]
#[inline(never)]
fn other() { show(SHORT) }
EOF
sed 's/{ show(SHORT) }/{ show(LONG) }/' a/m.rs > b/m.rs
for s in a b; do (cd $s && rustc -O -C panic=abort m.rs -o out); done
[ "$(a/out)" != "$(b/out)" ]
