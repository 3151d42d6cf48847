//! Intel HEX and raw files, as `objcopy` makes them.

#![cfg(target_os = "linux")]

use crate::support::{Scratch, assert_holds, failing, gist};
use dwarfdiff::Class::{Equivalent, Ordering, Semantic, Unknown};
use dwarfdiff::Kind;

const SCRIPT: &str = "SECTIONS {
    .text 0x8000000 : { *(.text.start) *(.text*) } .rodata : { *(.rodata*) }
    .data 0x20000000 : AT(ALIGN(ADDR(.rodata) + SIZEOF(.rodata), 16)) { *(.data*) } /DISCARD/ : { *(.eh_frame .note*) }
}";

/// Folders with `fw.elf`, `fw.bin` and `fw.hex`: `b` is `a` in another order, and `c` has another `scale` too.
fn builds() -> Scratch {
    let scratch = Scratch::new();
    let start = "int scale(int), look(int); volatile int port = 7;
        __attribute__((section(\".text.start\"))) void _start(void) { for (;;) port = scale(look(port)); }";
    scratch.write("start.c", start).write("scale.c", "int scale(int x) { return x * FACTOR; }").write("fw.ld", SCRIPT);
    scratch.write("look.c", "const int table[16] = {3, 1, 4, 1, 5, 9}; int look(int x) { return table[x & 15]; }").shell(
        "build() {
             mkdir $1; cc -O1 -g -fno-pie -no-pie -nostdlib -Wl,--build-id=none -T fw.ld -DFACTOR=$2 start.c $3 $4 -o $1/fw.elf
             objcopy -O binary $1/fw.elf $1/fw.bin; objcopy -O ihex $1/fw.elf $1/fw.hex
         }
         build a 1001 scale.c look.c; build b 1001 look.c scale.c; build c 1003 look.c scale.c",
    );
    scratch
}

#[test]
fn firmware_follows_the_elf_file_beside_it() {
    let scratch = builds();
    for (name, place) in [("fw.bin", "at offset 0x"), ("fw.hex", "at address 0x80000")] {
        let [a, b, c] = ["a", "b", "c"].map(|side| format!("{side}/{name}"));
        assert_eq!(scratch.compare(&a, &b, "").verdict, Ordering);
        let report = scratch.compare(&a, &c, "");
        assert_eq!(
            failing(&report).iter().map(|it| (it.class, &*it.subject)).collect::<Vec<_>>(),
            [(Semantic, "scale")]
        );
        assert_holds(&report.to_string(), place);
    }
    assert_eq!(scratch.compare("a/fw.bin", "a/fw.hex", "").verdict, Equivalent);
    scratch.shell("for side in a b; do tar --mtime=@0 --sort=name -cf $side.tar -C $side .; done");
    assert_eq!([scratch.compare("a", "b", "").verdict, scratch.compare("a.tar", "b.tar", "").verdict], [Ordering; 2]);
}

#[test]
fn bytes_that_are_not_the_elf_files_are_unknown() {
    let scratch = builds();
    let whole = scratch.read("b/fw.bin");
    let mut patched = whole.clone();
    *patched.last_mut().unwrap() ^= 1;
    let report = scratch.write("b/fw.bin", patched).compare("a/fw.bin", "b/fw.bin", "");
    assert_eq!(gist(&report)[0], (Unknown, Kind::File, "port"));
    assert_holds(&report.to_string(), "port+0x3");

    for changed in [[&whole[..], b"crc!"].concat(), whole[..whole.len() - 1].to_vec(), scratch.read("c/fw.bin")] {
        assert_eq!(scratch.write("b/fw.bin", changed).compare("a/fw.bin", "b/fw.bin", "").verdict, Unknown);
    }
    for flags in ["-R .data", "--gap-fill 0xff --pad-to 0x8001000"] {
        scratch.shell(&format!("objcopy -O binary {flags} b/fw.elf b/fw.bin"));
        assert_eq!(scratch.compare("a/fw.bin", "b/fw.bin", "").verdict, Unknown, "{flags}");
    }
    scratch.shell("objcopy -O binary --gap-fill 0xff --pad-to 0x8001000 a/fw.elf a/fw.bin");
    assert_eq!(scratch.compare("a/fw.bin", "b/fw.bin", "").verdict, Ordering);
    scratch.shell("objcopy -O ihex --set-start 0x8000004 b/fw.elf b/fw.hex");
    assert_eq!(gist(&scratch.compare("a/fw.hex", "b/fw.hex", ""))[0], (Semantic, Kind::Header, "start address"));
}

#[test]
fn one_elf_file_names_the_offsets_and_proves_nothing() {
    let scratch = builds();
    let report = scratch.shell("rm c/fw.elf").compare("b/fw.bin", "c/fw.bin", "");
    assert_eq!(gist(&report), [(Unknown, Kind::File, "scale")]);
}

#[test]
fn intel_hex_is_compared_by_what_it_writes() {
    let scratch = Scratch::new();
    scratch.write("one", ":0400100001020304E2\n:00000001FF\n");
    for (records, class, words) in [
        (":020012000304E5\r\n:020010000102EB\r\n:00000001FF\r\n", Equivalent, "other records"),
        (":0400100001020305E1\n:00000001FF\n", Unknown, "address 0x13"),
        (":020000040001F9\n:0400100001020304E2\n:00000001FF\n", Unknown, "address 0x10010"),
        (":0400100001020304E2\n:0100130005E7\n:00000001FF\n", Unknown, "written twice"),
        (":0400100001020304E2\n:00000001FE\n", Unknown, "line 2"),
        (":0400100001020304E2\n", Unknown, "no last record"),
    ] {
        let report = scratch.write("other", records).compare("one", "other", "");
        assert_eq!(report.verdict, class, "{report}");
        assert_holds(&report.to_string(), words);
    }
}
