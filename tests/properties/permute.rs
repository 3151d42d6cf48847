//! The permutations that `docs/classes.md` allows, stated without a look at how dwarfdiff decides.

use crate::model::{Die, Part, Program, Span, Value};
use crate::tape::Tape;
use gimli::*;

pub fn program(program: &mut Program, mut tape: Tape) {
    // Each sort of permutation is sometimes left out, since a file in which nothing moved takes shorter ways.
    let [atoms, units, dies, lists, instructions] = [2, 2, 2, 2, 4].map(|odds| tape.one_in(odds));
    if atoms {
        tape.shuffle(&mut program.atoms, |_, _| false);
    }
    if units {
        tape.shuffle(&mut program.units, |_, _| false);
    }
    // Namesakes that have all changed are paired by their order, which is a stated limit.
    let names: Vec<_> = program.atoms.iter().map(|atom| atom.name.clone()).collect();
    let is_unique = |name: &String| names.iter().filter(|&other| other == name).count() == 1;
    for atom in program.atoms.iter_mut().filter(|atom| instructions && is_unique(&atom.name)) {
        let is_argument = |part: &Part| matches!(part, Part::Constant(_) | Part::Address(_));
        tape.shuffle(&mut atom.parts, |a, b| !is_argument(a) || !is_argument(b));
    }
    let mut open: Vec<_> = program.units.iter_mut().collect();
    while let Some(die) = open.pop() {
        if dies {
            tape.shuffle(&mut die.children, siblings_are_bound);
        }
        for (_, value) in die.attributes.iter_mut().filter(|_| lists) {
            match value {
                Value::Locations(entries) => tape.shuffle(entries, |a, b| a.1 != b.1 && meet(a.0, b.0)),
                Value::Ranges(spans) => {
                    tape.shuffle(&mut spans[usize::from(die.tag == DW_TAG_inlined_subroutine)..], |_, _| false);
                }
                _ => {}
            }
        }
        open.extend(&mut die.children);
    }
}

pub fn siblings_are_bound(a: &Die, b: &Die) -> bool {
    let listed = [DW_TAG_formal_parameter, DW_TAG_member, DW_TAG_enumerator, DW_TAG_subrange_type];
    a.tag == b.tag
        && (listed.contains(&a.tag) || [DW_TAG_variable, DW_TAG_typedef].contains(&a.tag) && a.name() == b.name())
        || a.ranges().iter().any(|&a| b.ranges().iter().any(|&b| meet(a, b)))
}

/// Whether they share an address. An empty span has the one at which it lies.
pub fn meet(a: Span, b: Span) -> bool {
    a.atom == b.atom && a.start < b.end.max(b.start + 1) && b.start < a.end.max(a.start + 1)
}
