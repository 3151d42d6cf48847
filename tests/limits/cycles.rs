//! References that lead in a circle, far away, or to one place by many ways. A change behind them is still found.

use crate::model::{Atom, Die, Part, Program, Sort, Value};
use crate::support::*;
use dwarfdiff::Class;
use gimli::*;

/// Makes each DIE refer to the next, and the last to the first.
fn ring(tag: DwTag, link: DwAt, length: usize) -> Vec<Die> {
    let mut dies: Vec<_> = (0..length).map(|_| Die::new(tag)).collect();
    for at in 0..length {
        let next = dies[(at + 1) % length].id;
        dies[at].attributes.push((link, Value::Die(next)));
    }
    dies
}

fn user_of(die: &Die, link: DwAt) -> Die {
    Die::named(DW_TAG_variable, "user").with(link, Value::Die(die.id))
}

fn check_rings(tag: DwTag, link: DwAt) {
    for length in [1, 2, 150] {
        let report = compare_made(|side| {
            let mut dies = ring(tag, link, length);
            dies[length / 2].attributes.push((DW_AT_alignment, Value::Number(side.into())));
            dies.push(user_of(&dies[0], link));
            describing(dies).write()
        });
        assert_verdict(&report, Class::Semantic);
    }
}

#[test]
fn types_in_a_circle() {
    for tag in [DW_TAG_pointer_type, DW_TAG_typedef, DW_TAG_array_type, DW_TAG_subroutine_type] {
        check_rings(tag, DW_AT_type);
    }
}

#[test]
fn origins_in_a_circle() {
    check_rings(DW_TAG_subprogram, DW_AT_abstract_origin);
    check_rings(DW_TAG_structure_type, DW_AT_specification);
}

#[test]
fn namesakes_too_alike_to_tell_apart_are_never_calm_about_a_change() {
    let report = compare_made(|side| {
        let mut dies = ring(DW_TAG_pointer_type, DW_AT_type, 20_000);
        dies[10_000 + usize::from(side)].attributes.push((DW_AT_alignment, Value::Number(8)));
        dies.push(user_of(&dies[0], DW_AT_type));
        describing(dies).write()
    });
    assert!(!report.verdict.is_calm(), "{report}");
}

#[test]
fn a_type_that_doubles_at_each_level() {
    let report = compare_made(|side| {
        let mut dies = vec![Die::named(DW_TAG_base_type, &format!("int{side}"))];
        for level in 0..60 {
            let inner = Value::Die(dies[level].id);
            let parameters = (0..16).map(|_| Die::new(DW_TAG_formal_parameter).with(DW_AT_type, inner.clone()));
            dies.push(Die::new(DW_TAG_subroutine_type).holding(parameters));
        }
        dies.push(user_of(&dies[60], DW_AT_type));
        describing(dies).write()
    });
    assert_verdict(&report, Class::Semantic);
}

#[test]
fn an_inlined_call_that_is_its_own_origin() {
    let report = compare_made(|side| {
        let function = Atom::new(Sort::Function, "run", vec![Part::Constant(side.into()), Part::Bytes(vec![0xc3])]);
        let code = Value::Ranges(vec![function.span()]);
        let call = ring(DW_TAG_inlined_subroutine, DW_AT_abstract_origin, 1).remove(0).with(DW_AT_ranges, code.clone());
        let unit = Die::unit("unit.c").with(DW_AT_ranges, code).holding([Die::of(&function).holding([call])]);
        Program { atoms: vec![Atom { rows: vec![(0, 1)], ..function }], units: vec![unit], ..Program::default() }
            .write()
    });
    assert_verdict(&report, Class::Semantic);
}

#[test]
fn units_that_import_each_other() {
    for (length, imports) in [(1, 1), (2, 1), (60, 2), (3000, 1)] {
        let report = compare_made(|side| {
            let mut units: Vec<_> =
                (0..length).map(|_| Die { tag: DW_TAG_partial_unit, ..Die::unit("part") }).collect();
            let ids: Vec<_> = units.iter().map(|unit| unit.id).collect();
            let import = |at: usize| Die::new(DW_TAG_imported_unit).with(DW_AT_import, Value::Die(ids[at % length]));
            for (at, unit) in units.iter_mut().enumerate() {
                unit.children.extend((0..imports).map(|_| import(at + 1)));
            }
            let constant = Die::named(DW_TAG_variable, "far").with(DW_AT_const_value, Value::Number(side.into()));
            units[length - 1].children.push(constant);
            units.push(Die::unit("unit.c").holding([import(0)]));
            Program { units, ..Program::default() }.write()
        });
        assert_verdict(&report, Class::Semantic);
    }
}

#[test]
fn macro_lists_that_import_each_other() {
    for lists in [1, 2, 500] {
        let report = compare_made(|side| crate::bounds::macros(side, lists, |index| [(index + 1) % lists]));
        assert_verdict(&report, Class::Semantic);
    }
}
