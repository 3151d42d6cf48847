//! Lists that a linker script makes, of several sections or within one.

use super::{Match, Program};
use crate::graph::AtomKind;
use crate::image::{Home, Purpose, Role, Section, Symbol, SymbolKind};
use crate::model::difference::{InProgram, SectionFault};
use crate::model::{Class, Draft, Kind};
use crate::runtime::names::marks_start_file;
use crate::runtime::sections::{gathering, is_main_pool, is_rebuilt_by_linker};
use crate::util::Side;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::{lossy, some_of};
use std::collections::BTreeMap;

pub fn compare(program: &Program) -> Vec<Draft> {
    if program.images()[0].is_linked() { between_labels(program) } else { families(program) }
}

/// A script can gather `.commands.*`, and takes an object's sections in their order.
fn families(program: &Program) -> Vec<Draft> {
    let is_gathered = |it: &&Section| {
        it.purpose == Purpose::List
            && it.is_ordered()
            && it.size > 0
            && !is_rebuilt_by_linker(&it.name)
            && gathering(&it.name).is_some()
            && !it.name.contains(&b'$')
            && !it.name.starts_with(b".note")
    };
    let mut sections = program.images().map(|it| it.sections.iter().filter(is_gathered).collect::<Vec<_>>());
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for pair in pair_by(&mut sections, Ties::InOrder, |_, it| Some((&it.name, it.group))) {
        families.entry(gathering(&pair[0].name).unwrap_or_default()).or_default().push(pair);
    }
    let permuted = families
        .into_iter()
        .filter(|(_, pairs)| pairs.array_windows().any(|[a, b]| a[1].address > b[1].address && a[0].name != b[0].name));
    let draft = |(family, mut pairs): (&[u8], Vec<[&Section; 2]>)| {
        let orders = both(|side| {
            pairs.sort_by_key(|pair| pair[side].address);
            some_of(pairs.iter().map(|pair| lossy(&pair[side].name)))
        });
        Draft::new(Class::Unknown, Kind::Section, lossy(family), InProgram::Section(SectionFault::Family))
            .values(orders)
    };
    permuted.map(draft).collect()
}

/// A script marks the ends of a table with labels. Those that a linker makes by itself lie at the edges of sections.
fn between_labels(program: &Program) -> Vec<Draft> {
    let images = program.images();
    let labels = |side: Side| {
        let is_label = |it: &&Symbol| {
            (it.home, it.kind, it.size) == (Home::Section, SymbolKind::Label, 0) && !marks_start_file(it.name)
        };
        images[side].symbols.iter().filter(is_label).map(|it| (it.name, it.address)).collect::<BTreeMap<_, _>>()
    };
    let [first, second] = both(labels);
    let mut labels: Vec<_> =
        first.into_iter().filter_map(|(name, at)| Some(([at, *second.get(name)?], name))).collect();
    labels.sort_unstable();
    let things = std::cell::LazyCell::new(|| {
        let is_named = |it: &&Match| program.graphs[0].is_landmark(it.atoms[0] as usize);
        let mut named: Vec<_> = program.matches.iter().filter(is_named).collect();
        named.sort_unstable_by_key(|it| it.starts());
        named
    });
    let from = |address: u64| &things[things.partition_point(|it| it.ranges[0].start < address)..];
    let pool_at =
        |address: u64| images[0].section_at(address).filter(|it| it.purpose == Purpose::Pool && it.role != Role::Code);
    let draft = |subject| Draft::new(Class::Unknown, Kind::Section, subject, InProgram::Section(SectionFault::Order));
    let bounded = |&[(start, first), (end, last)]: &[([u64; 2], &[u8]); 2]| {
        let section = pool_at(start[0])?;
        // Start-up code copies or clears a whole pool between two labels.
        let is_whole_pool = (start[0], end[0]) == (section.address, section.end()) && is_main_pool(&section.name);
        (end[0] <= section.end() && !is_whole_pool && end[0] - start[0] == end[1].wrapping_sub(start[1]))
            .then_some(())?;
        let entries = &from(start[0])[..from(start[0]).len() - from(end[0]).len()];
        // The labels of assembly in two units keep their distance by chance, and then a relink puts other things between them.
        let is_changed = match entries.iter().all(|it| (start[1]..end[1]).contains(&it.ranges[1].start)) {
            true => !entries.is_sorted_by_key(|it| it.ranges[1].start),
            false => !program.is_relinked() && start[0] != section.address,
        };
        is_changed.then(|| draft(format!("{} to {}", lossy(first), lossy(last))))
    };
    // A terminator may stand in for the second label.
    let open = |(index, &(start, name)): (usize, &([u64; 2], &[u8]))| {
        let section = pool_at(start[0]).filter(|it| it.address != start[0])?;
        labels.get(index + 1).is_none_or(|next| next.0[0] > section.end()).then_some(())?;
        let entries = from(start[0]).chunk_by(|a, b| a.ranges[0].end == b.ranges[0].start).next()?;
        let room = start[1]..start[1] + (entries.last()?.ranges[0].end - start[0]);
        let is_table = entries[0].ranges[0].start == start[0]
            && entries[0].ranges[0].end <= section.end()
            && entries.iter().all(|it| {
                room.contains(&it.ranges[1].start)
                    && program.graphs[0].atom(it.atoms[0] as usize).kind == AtomKind::Object
            });
        (is_table && !entries.is_sorted_by_key(|it| it.ranges[1].start)).then(|| draft(format!("from {}", lossy(name))))
    };
    labels.array_windows().filter_map(bounded).chain(labels.iter().enumerate().filter_map(open)).collect()
}
