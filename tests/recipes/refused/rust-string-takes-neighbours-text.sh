#!/bin/bash
# {"verdict": ["semantic", "unknown"], "program": "differs", "why": "at a fixed address, an entry of a Rust table takes the text of the next, its pointer passes for a number, and its old text for a spare string"}
cat > a/m.rs <<'E'
#![no_std]
#![no_main]
#[link(name = "c")]
extern "C" { fn write(fd: i32, text: *const u8, length: usize) -> isize; }
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
static TREES: [&str; 2] = ["oak", "elm"];
#[no_mangle]
extern "C" fn main() -> i32 {
    for text in core::hint::black_box(&TREES) { unsafe { write(1, text.as_ptr(), text.len()) }; }
    0
}
E
sed 's/"oak"/"elm"/' a/m.rs > b/m.rs
for s in a b; do (cd $s && rustc -O -C panic=abort -C relocation-model=static m.rs -o out); done
[ "$(a/out)" != "$(b/out)" ]
