#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "a Rust byte string gains a NUL, and its end, which another function takes, moves along with the next literal"}
cat > a/m.rs <<'E'
#![no_std]
#![no_main]
use core::hint::black_box;
#[link(name = "c")]
extern "C" { fn write(fd: i32, text: *const u8, length: usize) -> isize; }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
const TAG: &[u8] = b"GET\0\0";
#[inline(never)]
fn begin() -> *const u8 { black_box(TAG.as_ptr()) }
#[inline(never)]
fn end() -> *const u8 { black_box(TAG.as_ptr_range().end) }
#[no_mangle]
extern "C" fn main() -> i32 {
    unsafe { write(1, begin(), end() as usize - begin() as usize) };
    unsafe { write(1, b"other".as_ptr(), 5) };
    0
}
E
sed 's/"GET/"GET\\0/' a/m.rs > b/m.rs
for s in a b; do (cd $s && rustc -O -C panic=abort m.rs -o out); done
[ "$(a/out | od -c)" != "$(b/out | od -c)" ]
