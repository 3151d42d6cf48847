//! The program's part of the dump: headers, sections, symbols, functions and data.

use super::{Body, Entry, Scope, Sort, indented};
use crate::arch::Usage;
use crate::graph::{AtomKind, Graph};
use crate::image::{Home, Image, Role, Symbol, SymbolKind};
use crate::model::{Kind, Part};
use crate::program::{Program, unwind_rules};
use crate::runtime::names::{demangle, stem};
use crate::util::text::{count, lossy};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// How many nameless atoms are listed under one that refers to them. Tables that point at each other have no end.
const DEPENDENTS: usize = 1000;

pub fn entries<'p>(program: &'p Program, scope: &Scope) -> Vec<Entry<'p>> {
    let (side, image) = (&program.graphs[0], program.graphs[0].image);
    let is_shown = |part| part == Part::Program || !scope.ignore_debug;
    // What the symbol table and the unwind tables say of each atom.
    let mut remarks = HashMap::<usize, Vec<Vec<String>>>::default();
    let mut loose = BTreeMap::<(Sort, String), Vec<String>>::new();

    for symbol in image.symbols.iter().filter(|symbol| symbol.kind != SymbolKind::Internal && !symbol.name.is_empty()) {
        let atom = side.layout.index_at(symbol.address).filter(|_| symbol.home == Home::Section);
        match atom.filter(|&atom| side.is_landmark(atom)) {
            Some(atom) => {
                let offset = symbol.address - side.atom(atom).start;
                let line = format!("symbol {} at +{offset:#x}: {}", lossy(symbol.name), attributes(image, symbol));
                remarks.entry(atom).or_default().push(vec![line]);
            }
            None => loose.entry((Sort::Symbol, demangle(symbol.name))).or_default().push(unplaced(image, symbol)),
        }
    }
    for (part, start, rules) in unwind_rules(program).into_iter().filter(|&(part, ..)| is_shown(part)) {
        let heading = if part == Part::Debug { "unwind rules for a debugger" } else { "unwind rules" };
        if let Some(atom) = side.layout.index_at(start) {
            remarks.entry(atom).or_default().push([heading.to_owned()].into_iter().chain(indented(rules)).collect());
        }
    }
    // An id follows from the bytes, and so from their order.
    for fact in image.facts.iter().filter(|fact| fact.kind != Kind::Id && is_shown(fact.part)) {
        let places = fact.places.iter().map(|&place| format!(" → {}", side.describe(place)));
        let line = fact.value.clone() + &places.collect::<String>();
        loose.entry((Sort::Fact, fact.subject.clone())).or_default().push(line.trim().to_owned());
    }
    for damage in image.damage.iter().filter(|damage| is_shown(damage.part)) {
        loose.entry((Sort::Damage, damage.subject.clone())).or_default().push(damage.reason.clone());
    }
    for section in image.sections.iter().filter(|it| it.role != Role::Table && !it.is_optional()) {
        if !(section.is_debug() && scope.ignore_debug) {
            let group = if section.group.is_empty() {
                String::new()
            } else {
                format!(", in group {}", lossy(&stem(section.group)))
            };
            let line = format!("{}, aligned to {}{group}", section.attributes, section.align);
            loose.entry((Sort::Section, lossy(section.stem()))).or_default().push(line);
        }
    }

    let mut entries: Vec<_> = (loose.into_iter())
        .filter(|((sort, name), _)| *sort == Sort::Damage || scope.wants(name))
        .map(|((sort, name), mut lines)| {
            lines.sort();
            lines.dedup();
            Entry::new(sort, name, lines)
        })
        .collect();
    let referred: HashSet<_> = (0..side.layout.atoms.len()).flat_map(|atom| targets(side, atom)).collect();
    let stands_alone = |&atom: &usize| {
        let is_padding =
            || side.bytes(atom).iter().all(|&byte| byte == 0) && side.layout.references_of(atom).is_empty();
        let is_hidden = side.section(atom).is_debug() && scope.ignore_debug;
        !is_hidden && (side.is_landmark(atom) || !referred.contains(&atom) && !is_padding())
    };
    let of_atom = |atom: usize| of_atom(side, atom, remarks.get(&atom).cloned().unwrap_or_default(), scope);
    entries.par_extend((0..side.layout.atoms.len()).into_par_iter().filter(stands_alone).filter_map(of_atom));
    entries
}

fn attributes(image: &Image, symbol: &Symbol) -> String {
    let size =
        if symbol.size == 0 || image.sizes_inferred { String::new() } else { format!(", {} bytes", symbol.size) };
    format!("{}{}{size}", if symbol.dynamic { "dynamic, " } else { "" }, image.attributes_of(symbol))
}

fn unplaced(image: &Image, symbol: &Symbol) -> String {
    let home = match (symbol.home, image.section_at(symbol.address)) {
        (Home::Number, _) if symbol.kind != SymbolKind::File => format!(", value {:#x}", symbol.address),
        (Home::Section, Some(section)) => format!(", in {}", lossy(section.stem())),
        _ => String::new(),
    };
    format!("{}: {}{home}", lossy(symbol.name), attributes(image, symbol))
}

/// The atoms that one surely refers to.
fn targets<'s>(side: &'s Graph, atom: usize) -> impl Iterator<Item = usize> + 's {
    let sure = side
        .layout
        .references_of(atom)
        .iter()
        .filter(|it| !it.is_tentative() && !matches!(it.usage, Usage::Page | Usage::Unread));
    sure.filter_map(|reference| side.layout.index_at(reference.target)).filter(move |&target| target != atom)
}

fn of_atom<'g>(side: &'g Graph, atom: usize, remarks: Vec<Vec<String>>, scope: &Scope) -> Option<Entry<'g>> {
    let section = lossy(side.section(atom).stem());
    let has_name = side.symbol(atom).is_some() || side.atom(atom).kind == AtomKind::Whole;
    let name = if has_name { side.name(atom) } else { format!("with no name in {section}") };
    let sort = if side.atom(atom).is_code() { Sort::Function } else { Sort::Data };
    let body = Body::Later(Box::new(move || listing(side, atom, remarks.clone())));
    scope.wants(&name).then_some(Entry { sort, name, body })
}

fn listing(side: &Graph, atom: usize, mut remarks: Vec<Vec<String>>) -> Vec<String> {
    remarks.sort();
    let (symbols, rules): (Vec<_>, Vec<_>) = remarks.into_iter().partition(|lines| lines.len() == 1);
    let mut body = vec![format!("in {}", lossy(side.section(atom).stem()))];
    if side.section(atom).is_ordered() {
        let earlier = &side.image.sections[..side.atom(atom).section as usize];
        let namesakes = earlier.iter().filter(|other| other.name == side.section(atom).name).count();
        body.extend((namesakes > 0).then(|| format!("after {} of that name", count(namesakes, "section"))));
    }
    body.extend(symbols.into_iter().flatten().chain(side.listing(atom)).chain(rules.into_iter().flatten()));

    // Jump tables, exception tables and constants have no name to be sorted by, so they follow their user.
    let (mut reached, mut seen) = (vec![atom], HashSet::from_iter([atom]));
    let mut next = 0;
    while let Some(&user) = reached.get(next).filter(|_| next <= DEPENDENTS) {
        if next > 0 {
            body.push(format!("uses {}", side.describe(side.atom(user).start)));
            body.extend(indented(side.listing(user)));
        }
        // A string or an import is spelled out where it is used.
        let is_spelled = |target: usize| {
            side.is_literal(target) && side.text(target).is_some() || side.section(target).is_linker_made()
        };
        reached.extend(targets(side, user).filter(|&it| !side.is_landmark(it) && !is_spelled(it) && seen.insert(it)));
        next += 1;
    }
    body.extend((next < reached.len()).then(|| "uses more that is not listed".to_owned()));
    body
}
