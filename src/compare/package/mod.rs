//! Two packages, images or compressed streams.

mod contents;
mod debug_files;
mod directory;
mod entries;
mod pairing;
mod selection;
mod symbols;

pub use directory::{against_directory, layouts};
pub use symbols::Symbols;

use super::{Nesting, Place};
use crate::input::Input;
use crate::model::difference::{InContainer, InPackage};
use crate::model::{Class, Draft, Kind, Options, Reason, Report, Share, diff_lines};
use crate::package::stream::{self, Compressor};
use crate::package::{Format, Package, Statement, Store};
use crate::util::Side;
use crate::util::sequence::{both, both_in_parallel};
use pairing::Pairing;
use selection::Selection;
use std::collections::BTreeMap;
use std::io;

fn unreadable(side: Side, why: impl ToString) -> Draft {
    Draft::new(Class::Unknown, Kind::Damage, "package", InContainer::Unreadable { side, why: why.to_string() })
}

/// An input without its compression.
struct Opened<'a> {
    input: Input<'a>,
    format: Option<Format>,
    statements: Vec<Statement>,
}

impl<'a> Opened<'a> {
    fn new(input: Input<'a>, store: &'a Store) -> io::Result<Self> {
        let stream::Unpacked { input, statements } = stream::unpack(input.data, store)?;
        Ok(Opened { input, format: Format::of(input.data), statements })
    }

    fn package(&self, store: &'a Store) -> Option<Package<'a>> {
        let mut package = Package::open(self.format?, self.input.data, store);
        package.in_headers += self.statements.len();
        package.statements.splice(..0, self.statements.iter().cloned());
        Some(package)
    }
}

pub fn is_packed(data: &[u8]) -> bool {
    Compressor::of(data).is_some() || Format::of(data).is_some()
}

/// Gives `None` unless one is compressed, or both are packages.
pub fn compare(inputs: [Input; 2], place: Place, nesting: Nesting, options: &Options) -> Option<Report> {
    if !inputs.iter().any(|input| Compressor::of(input.data).is_some())
        && !inputs.iter().all(|input| is_packed(input.data))
    {
        return None;
    }
    let selection = Selection::new(nesting.names, options.shard.filter(|_| matches!(place, Place::Given)), options);
    let store = Store::new(nesting.budget, inputs.iter().filter_map(|input| input.map));
    let (differ, symbols) = (!store.are_equal(inputs.map(|input| input.data)), Symbols::beside(inputs, options));
    let options = symbols.as_ref().map_or(options, |found| &found.options);
    if !differ && options.debug_dirs_a == options.debug_dirs_b && selection.shard.is_none() {
        return Some(Report::default());
    }
    let Some(inner) = nesting.deeper() else { return Some(super::bytes::too_deep(inputs)) };
    options.progress.expect(2);
    let opened = both_in_parallel(|side| {
        let opened = Opened::new(inputs[side], &store).map(|opened| (opened.package(&store), opened));
        options.progress.step();
        opened
    });
    let mut report = match opened {
        [Ok((Some(mut a), _)), Ok((Some(mut b), _))] => {
            // What both lack alike is no difference.
            a.damage.take_if(|_| !differ);
            b.damage.take_if(|_| !differ);
            both_packages([a, b], differ, &selection, inner, options)
        }
        [Ok((_, a)), Ok((_, b))] => {
            let mut report = super::files([a.input, b.input], place, inner, options);
            let is_told = !report.findings.is_empty();
            report.absorb(conclusion(statements([&a.statements, &b.statements]), is_told, differ));
            report
        }
        failed => Side::both()
            .zip(failed)
            .filter(|_| differ)
            .filter_map(|(side, it)| Some(unreadable(side, it.err()?)))
            .collect(),
    };
    if !selection.is_everything() {
        report.notes.extend(super::tree::left_out(options));
    }
    Some(report)
}

/// `differ` tells whether their bytes do.
fn both_packages(
    mut packages: [Package; 2],
    differ: bool,
    selection: &Selection,
    nesting: Nesting,
    options: &Options,
) -> Report {
    let [a, b] = &packages;
    let mappings = options.path_maps.iter().flat_map(|(old, new)| [old, new]);
    let paths = a.entries.iter().chain(&b.entries).map(|entry| &entry.path);
    let shard = selection.shard.map(|shard| Share::new(shard, paths.chain(mappings)));
    if nesting.budget.passed().is_some() {
        return Report { shard, ..Report::default() };
    }
    packages.iter_mut().for_each(|package| package.entries.retain(|entry| selection.takes(&entry.path)));
    let pairing = Pairing::new(&packages);
    let symbols = Symbols::within(&packages, options);
    let options = symbols.as_ref().map_or(options, |found| &found.options);
    let (contents, contents_differ) = contents::compare(&packages, &pairing.pairs, selection.shard, nesting, options);
    let mut report = Report { shard, ..Report::default() };
    if selection.has_structure() {
        report.absorb(entries::compare(&packages, &pairing).into_iter().collect());
        report.absorb(debug_files::compare(&packages, &pairing.pairs).into_iter().collect());
    }
    report.absorb(contents);
    if selection.has_structure() {
        // What was left out may be what an id follows from.
        let is_told = contents_differ || !report.findings.is_empty() || !selection.is_everything();
        report.absorb(conclusion(statements(packages.each_ref().map(|it| &it.statements[..])), is_told, differ));
    }
    report
}

/// An id is a finding only where nothing else is, and so is the way of packing.
fn conclusion(mut drafts: Vec<Draft>, is_told: bool, differ: bool) -> Report {
    if is_told || drafts.iter().any(|draft| draft.kind != Kind::Id) {
        drafts.retain(|draft| draft.kind != Kind::Id);
    } else if drafts.is_empty() && differ {
        // Every byte belongs to an entry, a header or a statement, which leaves their spelling.
        drafts.push(Draft::new(Class::Equivalent, Kind::Encoding, "package", InPackage::Spelling));
    }
    drafts.into_iter().collect()
}

fn statements(lists: [&[Statement]; 2]) -> Vec<Draft> {
    let mut groups = BTreeMap::<_, [Vec<&str>; 2]>::new();
    for side in Side::both() {
        for stated in lists[side] {
            groups.entry((&stated.subject, stated.class, stated.kind, stated.clock)).or_default()[side]
                .push(&stated.value);
        }
    }
    groups.retain(|_, [a, b]| a != b);
    let draft = |((subject, class, kind, clock), values): ((&String, _, _, Option<_>), [Vec<&str>; 2])| {
        const LINES: usize = 10_000;
        let [a, b] = both(|side| Vec::from_iter(values[side].iter().flat_map(|it| it.splitn(LINES, '\n'))));
        Draft::new(class, kind, subject, InPackage::Statement)
            .details(diff_lines(&a, &b))
            .because(clock.map(Reason::Stamp))
    };
    groups.into_iter().map(draft).collect()
}
