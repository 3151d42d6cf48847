//! References between DIEs that compilers write only in large programs, in DWARF that is written by hand.

use crate::support::*;
use dwarfdiff::{Class, Kind};

/// The script for an object with these units. Their DIEs are macros, with `;` between them.
fn object(units: &[&str]) -> String {
    let unit = |(number, dies): (usize, &&str)| {
        format!(".long 2f-1f; 1: .short 4; .long 0; .byte 8, 1; .asciz \"{number}.c\"; {dies}; .byte 0; 2:\n")
    };
    let units: String = units.iter().enumerate().map(unit).collect();
    format!(
        r#"cat > units.s << 'END'
.macro function label, name, line; \label: .byte 2; .asciz "\name"; .byte \line; .endm
.macro import label; .byte 3; .long \label; .endm
.macro variable name, operation; .byte 4; .asciz "\name"; .byte 2, \operation, 0; .endm
.section .debug_abbrev
.byte 1, 0x11, 1, 0x03, 0x08, 0, 0
.byte 2, 0x2e, 0, 0x03, 0x08, 0x3b, 0x0b, 0, 0
.byte 3, 0x08, 0, 0x18, 0x10, 0, 0
.byte 4, 0x34, 0, 0x03, 0x08, 0x02, 0x18, 0, 0, 0
.section .debug_addr
.quad 0x1000
.section .debug_info
{units}END
cc -c units.s -o out"#
    )
}

#[test]
fn imports_of_overloads_may_change_places() {
    let importing = |imports| object(&[&format!("function .La, find, 78; function .Lb, find, 84; {imports}")]);
    let forward = importing("import .La; import .Lb");
    assert_verdict(&compare(&forward, &importing("import .Lb; import .La")), Class::Ordering);
    sole(&compare(&forward, &importing("import .La; import .La")), Kind::Declaration, "find");
}

#[test]
fn another_unit_may_refer_to_any_copy_of_a_die() {
    let with_copy = |line| object(&[&format!("function .La, find, 78; function .Lb, find, {line}"), "import .Lb"]);
    let merged = object(&["function .La, find, 78", "import .La"]);
    assert_verdict(&compare(&with_copy(78), &merged), Class::Equivalent);
    assert_verdict(&compare(&with_copy(84), &merged), Class::Semantic);
}

#[test]
fn a_constant_from_the_address_table_is_not_an_address() {
    let [address, constant] = ["0xfb", "0xfc"].map(|operation| object(&[&format!("variable count, {operation}")]));
    sole(&compare(&address, &constant), Kind::LocationList, "count");
}
