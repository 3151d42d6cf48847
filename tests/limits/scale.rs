//! Very many things that a name does not tell apart. `ITEMS` says how many.

use crate::model::{Atom, Die, Part, Program, Sort, Span, Value};
use crate::support::*;
use dwarfdiff::Class::{self, Ordering, Semantic};
use gimli::*;

fn count() -> u64 {
    std::env::var("ITEMS").map_or(2000, |count| count.parse().expect("ITEMS is a number"))
}

/// Makes a file of numbered items, and compares it with the reverse and with one item exchanged for a new one.
fn check_files(reversed: Class, make: impl Fn(&[u64]) -> Vec<u8>) {
    let mut items: Vec<_> = (0..count()).collect();
    let forward = make(&items);
    items.reverse();
    assert_verdict(&compare(&[forward.clone(), make(&items)]), reversed);
    if reversed == Semantic {
        items.reverse();
    }
    items[count() as usize / 2] = 2 * count();
    assert_verdict(&compare(&[forward, make(&items)]), Semantic);
}

fn check(reversed: Class, make: impl Fn(&[u64]) -> Program) {
    check_files(reversed, |items| make(items).write());
}

fn check_siblings(reversed: Class, tag: DwTag, name: DwAt) {
    let sibling = |&item: &u64| Die::named(tag, "same").with(name, Value::Number(item));
    check(reversed, |items| describing([Die::named(DW_TAG_structure_type, "all").holding(items.iter().map(sibling))]));
}

/// Checks the children of a function. `make` gets a way to turn a start and a length into a span.
fn check_body(reversed: Class, make: impl Fn(&[u64], &dyn Fn(u64, u64) -> Span) -> Vec<Die>) {
    let function = Atom::new(Sort::Function, "run", vec![Part::Bytes(vec![0xc3; 8 * count() as usize])]);
    let span = |start, length| Span { atom: function.id, start, end: start + length };
    check(reversed, |items| Program {
        atoms: vec![function.clone()],
        ..describing([Die::of(&function).holding(make(items, &span))])
    });
}

fn value(item: u64) -> Vec<u8> {
    [&[DW_OP_const8u.0][..], &item.to_le_bytes(), &[DW_OP_stack_value.0]].concat()
}

fn variable(entries: impl Iterator<Item = (Span, Vec<u8>)>) -> Vec<Die> {
    vec![Die::named(DW_TAG_variable, "local").with(DW_AT_location, Value::Locations(entries.collect()))]
}

fn block(spans: impl IntoIterator<Item = Span>) -> Die {
    let local = Die::named(DW_TAG_variable, "local");
    Die::new(DW_TAG_lexical_block).with(DW_AT_ranges, Value::Ranges(Vec::from_iter(spans))).holding([local])
}

fn function(&item: &u64) -> Atom {
    Atom::new(Sort::Function, "same", vec![Part::Constant(item as u32), Part::Bytes(vec![0xff, 0xe0])])
}

#[test]
fn variables() {
    check_siblings(Semantic, DW_TAG_variable, DW_AT_const_value);
}

#[test]
fn members() {
    check_siblings(Semantic, DW_TAG_member, DW_AT_data_member_location);
}

#[test]
fn structs() {
    check_siblings(Ordering, DW_TAG_structure_type, DW_AT_byte_size);
}

#[test]
fn structs_that_differ_only_in_what_they_refer_to() {
    let types = |&item: &u64| {
        let base = Die::named(DW_TAG_base_type, "int").with(DW_AT_byte_size, Value::Number(item));
        let member = Die::named(DW_TAG_member, "field").with(DW_AT_type, Value::Die(base.id));
        [base, Die::named(DW_TAG_structure_type, "same").holding([member])]
    };
    check(Ordering, |items| describing(items.iter().flat_map(types)));
}

#[test]
fn functions() {
    check(Ordering, |items| {
        let atoms: Vec<_> = items.iter().map(|item| Atom { rows: vec![(0, 1)], ..function(item) }).collect();
        let code = Value::Ranges(atoms.iter().map(Atom::span).collect());
        let unit = Die::unit("unit.c").with(DW_AT_ranges, code).holding(atoms.iter().map(Die::of));
        Program { atoms, units: vec![unit], ..Program::default() }
    });
}

#[test]
fn sections() {
    let atoms = |items: &[u64]| items.iter().map(function).collect();
    check(Ordering, |items| Program { atoms: atoms(items), has_own_sections: true, ..Program::default() });
}

#[test]
fn symbols() {
    let object = |item: &u64| Atom::new(Sort::Data, "same", vec![Part::Bytes(item.to_le_bytes().into())]);
    check(Ordering, |items| Program { atoms: items.iter().map(object).collect(), ..Program::default() });
}

#[test]
fn disjoint_blocks() {
    check_body(Ordering, |items, span| items.iter().map(|&item| block([span(item, 1)])).collect());
}

#[test]
fn overlapping_blocks() {
    check_body(Semantic, |items, span| items.iter().map(|&item| block([span(item, count())])).collect());
}

#[test]
fn disjoint_locations() {
    check_body(Ordering, |items, span| variable(items.iter().map(|&item| (span(item, 1), value(item)))));
}

#[test]
fn overlapping_locations_that_agree() {
    check_body(Ordering, |items, span| variable(items.iter().map(|&item| (span(item, count()), value(0)))));
}

#[test]
fn overlapping_locations_that_differ() {
    check_body(Semantic, |items, span| variable(items.iter().map(|&item| (span(item, count()), value(item)))));
}

#[test]
fn disjoint_ranges() {
    check_body(Ordering, |items, span| vec![block(items.iter().map(|&item| span(2 * item, 1)))]);
}

#[test]
fn overlapping_ranges() {
    check_body(Ordering, |items, span| vec![block(items.iter().map(|&item| span(item, count())))]);
}

fn unit(&item: &u64) -> Die {
    Die::unit("same.c").holding([Die::named(DW_TAG_structure_type, "same").with(DW_AT_byte_size, Value::Number(item))])
}

#[test]
fn units() {
    check(Ordering, |items| Program { units: items.iter().map(unit).collect(), ..Program::default() });
}

#[test]
fn imported_units() {
    check(Ordering, |items| {
        let mut units: Vec<_> = items.iter().map(|item| Die { tag: DW_TAG_partial_unit, ..unit(item) }).collect();
        let import = |unit: &Die| Die::new(DW_TAG_imported_unit).with(DW_AT_import, Value::Die(unit.id));
        units.push(Die::unit("unit.c").holding(units.iter().map(import)));
        Program { units, ..Program::default() }
    });
}

#[test]
fn archive_members() {
    let object = |item| Program { atoms: vec![function(&item)], ..Program::default() }.write();
    check_files(Ordering, |items| archive(items.iter().copied().map(object)));
}
