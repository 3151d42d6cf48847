#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "the second half of a Rust byte string becomes zeros, and passes for a spare copy of the first half, which now reads as a terminated string"}
cat > a/m.rs <<'E'
#![no_std]
#![no_main]
#[link(name = "c")]
extern "C" { fn write(fd: i32, text: *const u8, length: usize) -> isize; }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
static FIELD: &[u8] = b"000000";
#[no_mangle]
extern "C" fn main() -> i32 {
    let text = *core::hint::black_box(&FIELD);
    unsafe { write(1, text.as_ptr(), text.len()) };
    0
}
E
sed 's/"000000"/"000\\0\\0\\0"/' a/m.rs > b/m.rs
for s in a b; do (cd $s && rustc -O -C panic=abort m.rs -o out); done
[ "$(a/out | od -c)" != "$(b/out | od -c)" ]
