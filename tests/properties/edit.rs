//! Single changes of meaning, among them the permutations that `docs/classes.md` forbids.

use crate::model::{Atom, Die, Id, Part, Program, Sort, Value};
use crate::permute::{meet, siblings_are_bound};
use crate::tape::Tape;
use gimli::*;
use std::collections::{BTreeMap, HashMap};

#[derive(Debug)]
pub struct Edit {
    pub what: &'static str,
    /// A finding must have one of these as the last part of its subject.
    pub subjects: Vec<String>,
    change: Change,
}

#[derive(Debug)]
enum Change {
    Atom(Atom),
    Die(Die),
}

/// Every possible edit, by its sort, so that a rare sort is chosen as often as a common one.
struct Edits<'p> {
    program: &'p Program,
    dies: HashMap<Id, &'p Die>,
    found: BTreeMap<&'static str, Vec<Edit>>,
}

pub fn program(program: &mut Program, mut tape: Tape) -> Edit {
    let mut edits = Edits { program, dies: HashMap::new(), found: BTreeMap::new() };
    let mut open: Vec<_> = program.units.iter().collect();
    while let Some(die) = open.pop() {
        edits.dies.insert(die.id, die);
        open.extend(&die.children);
    }
    program.atoms.iter().for_each(|atom| edits.of_atom(atom));
    program.units.iter().for_each(|unit| edits.of_die(unit, unit, &[]));
    let mut sorts: Vec<_> = edits.found.into_values().collect();
    let mut sort = sorts.swap_remove(tape.below(sorts.len()));
    let edit = sort.swap_remove(tape.below(sort.len()));
    match &edit.change {
        Change::Atom(new) => *program.atoms.iter_mut().find(|atom| atom.id == new.id).unwrap() = new.clone(),
        Change::Die(new) => replace(&mut program.units, new),
    }
    edit
}

fn replace(dies: &mut [Die], new: &Die) {
    for die in dies {
        if die.id == new.id { *die = new.clone() } else { replace(&mut die.children, new) }
    }
}

impl<'p> Edits<'p> {
    fn add(&mut self, what: &'static str, subjects: &[&str], change: Change) {
        let subjects = subjects.iter().map(|&name| name.to_owned()).collect();
        self.found.entry(what).or_default().push(Edit { what, subjects, change });
    }

    fn atom(&self, id: Id) -> &'p Atom {
        self.program.atoms.iter().find(|atom| atom.id == id).unwrap()
    }

    /// One that cannot be a twin of the given one.
    fn other_atom(&self, id: Id) -> Option<Id> {
        let old = self.atom(id);
        self.program.atoms.iter().find(|atom| atom.sort == old.sort && atom.name != old.name).map(|atom| atom.id)
    }

    fn of_atom(&mut self, atom: &'p Atom) {
        let refers = |user: &&Atom| {
            user.parts.iter().any(|part| [Part::Pointer(atom.id), Part::Address(atom.id)].contains(part))
        };
        let holder = if atom.sort == Sort::Literal { self.program.atoms.iter().find(refers).unwrap() } else { atom };
        let edit = |this: &mut Self, what, change: &dyn Fn(&mut Atom)| {
            let mut new = atom.clone();
            change(&mut new);
            this.add(what, &[&holder.name], Change::Atom(new));
        };
        if atom.is_global {
            edit(self, "binding", &|atom| atom.is_global = false);
        }
        for (at, part) in atom.parts.iter().enumerate() {
            let (what, new) = match (part, atom.sort) {
                (Part::Bytes(_), Sort::Function) => continue,
                (Part::Bytes(bytes), Sort::Literal) => ("string", Some(Part::Bytes([b"X", &bytes[1..]].concat()))),
                (Part::Bytes(bytes), _) => ("data", Some(Part::Bytes([&bytes[..7], &[9]].concat()))),
                (Part::Constant(_), _) => ("constant", Some(Part::Constant(99))),
                (&Part::Pointer(target), _) => ("pointer", self.other_atom(target).map(Part::Pointer)),
                (&Part::Address(target), _) => ("operand", self.other_atom(target).map(Part::Address)),
                (&Part::Call(target), _) => ("callee", self.other_atom(target).map(Part::Call)),
            };
            if let Some(new) = new {
                edit(self, what, &|atom| atom.parts[at] = new.clone());
            }
            match (part, atom.parts.get(at + 1), atom.parts.get(at + 3)) {
                (&Part::Pointer(a), Some(&Part::Pointer(b)), _) if self.atom(a).name != self.atom(b).name => {
                    let what = if atom.sort == Sort::Constructors { "order of constructors" } else { "order of data" };
                    edit(self, what, &|atom| atom.parts.swap(at, at + 1));
                }
                (&Part::Call(a), _, Some(&Part::Call(b))) if self.atom(a).name != self.atom(b).name => {
                    edit(self, "order of calls", &|atom| atom.parts.swap(at, at + 3));
                }
                _ => {}
            }
        }
        for (at, &(offset, line)) in atom.rows.iter().enumerate() {
            edit(self, "line", &|atom| atom.rows[at].1 = 99);
            if atom.rows.get(at + 1).is_some_and(|next| next.0 == offset && next.1 != line) {
                edit(self, "order of rows", &|atom| atom.rows.swap(at, at + 1));
            }
        }
    }

    fn name(&self, die: &'p Die) -> Option<&'p str> {
        match die.get(DW_AT_abstract_origin) {
            Some(Value::Die(origin)) => self.dies[origin].name(),
            _ => die.name(),
        }
    }

    fn of_die(&mut self, die: &'p Die, unit: &'p Die, outer: &[&'p str]) {
        let users = self.dies.values().filter(|user| user.get(DW_AT_type) == Some(&Value::Die(die.id)));
        let subjects = match self.name(die) {
            // What is only a part of something may be told as a change of the whole.
            Some(name) if [DW_TAG_inlined_subroutine, DW_TAG_member, DW_TAG_enumerator].contains(&die.tag) => {
                [&[name], outer].concat()
            }
            Some(name) => vec![name],
            None if die.tag == DW_TAG_array_type => users.filter_map(|user| user.name()).collect(),
            None => outer.to_vec(),
        };
        for (at, (name, value)) in die.attributes.iter().enumerate().filter(|_| die.id != unit.id) {
            for (what, value) in self.values(die, unit, *name, value) {
                let mut new = die.clone();
                new.attributes[at].1 = value;
                self.add(what, &subjects, Change::Die(new));
            }
        }
        for (at, child) in die.children.iter().enumerate() {
            self.of_die(child, unit, &subjects);
            let mut edit = |what, involved: &[&Die], change: &dyn Fn(&mut Vec<Die>)| {
                let mut new = die.clone();
                change(&mut new.children);
                let names = involved.iter().filter_map(|die| die.name()).chain(subjects.iter().copied());
                self.add(what, &names.collect::<Vec<_>>(), Change::Die(new));
            };
            if [DW_TAG_member, DW_TAG_enumerator].contains(&child.tag) {
                edit("removal", &[child], &|children| drop(children.remove(at)));
            }
            if let Some(next) =
                die.children.get(at + 1).filter(|next| siblings_are_bound(child, next) && differ(child, next))
            {
                edit(child.tag.static_string().unwrap(), &[child, next], &|children| children.swap(at, at + 1));
            }
        }
    }

    fn values(&self, die: &Die, unit: &Die, name: DwAt, value: &Value) -> Vec<(&'static str, Value)> {
        let mut values = Vec::new();
        match value {
            Value::Number(_) if ![DW_AT_high_pc, DW_AT_inline, DW_AT_encoding].contains(&name) => {
                values.push(("number", Value::Number(99)));
            }
            Value::Die(target) if name == DW_AT_type && die.tag != DW_TAG_pointer_type => {
                let is_other = |base: &&Die| base.tag == DW_TAG_base_type && base.name() != self.dies[target].name();
                values.extend(unit.children.iter().find(is_other).map(|base| ("type", Value::Die(base.id))));
            }
            &Value::Static(atom) => values.extend(self.other_atom(atom).map(|atom| ("address", Value::Static(atom)))),
            Value::Expression(bytes) => {
                values.push(("expression", Value::Expression(vec![DW_OP_reg14.0])));
                if let (first, second @ [_, _, _]) = bytes.split_at(bytes.len() / 2) {
                    values.push(("order of pieces", Value::Expression([second, first].concat())));
                }
            }
            Value::Locations(entries) => {
                for (at, entry) in entries.iter().enumerate() {
                    let mut new = entries.clone();
                    new[at].1 = vec![DW_OP_reg14.0];
                    values.push(("location", Value::Locations(new)));
                    if let Some(next) = entries.get(at + 1).filter(|next| meet(entry.0, next.0) && entry.1 != next.1) {
                        let mut new = entries.clone();
                        new.swap(at, at + 1);
                        let has_empty = [entry, next].iter().any(|(span, _)| span.start == span.end);
                        let what = if has_empty { "order of an empty location" } else { "order of locations" };
                        values.push((what, Value::Locations(new)));
                    }
                }
            }
            Value::Ranges(spans) => {
                let mut new = spans.clone();
                new[0].end -= crate::generate::STEP;
                values.push(("range", Value::Ranges(new)));
                if die.tag == DW_TAG_inlined_subroutine && spans.len() > 1 {
                    values.push(("first range", Value::Ranges([&spans[1..], &spans[..1]].concat())));
                }
            }
            _ => {}
        }
        values
    }
}

/// Whether two siblings differ in a way that no permutation makes up for.
fn differ(a: &Die, b: &Die) -> bool {
    let is_plain = |value: &Value| matches!(value, Value::Number(_) | Value::Text(_) | Value::Expression(_));
    a.attributes.iter().any(|(name, value)| is_plain(value) && b.get(*name).is_some_and(|b| is_plain(b) && b != value))
        || a.ranges().iter().any(|span| !b.ranges().contains(span))
}
