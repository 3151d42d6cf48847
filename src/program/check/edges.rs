//! Addresses that mark where a section or a thing ends or begins, whatever lies beyond.

use super::{Holder, Question, Reader, Verdict};
use crate::arch::{Reference, Usage};
use crate::image::{Role, Section};
use crate::model::Assumption;
use crate::model::difference::Doubt;
use crate::program::{Fate, Match, Program};
use crate::util::Side;
use crate::util::sequence::both;

/// The sections that end at an address, or would if their size were rounded up.
fn closed<'a>(program: &Program<'a>, side: Side, address: u64) -> impl Iterator<Item = &'a Section<'a>> {
    let image = program.graphs[side].image;
    let before = image.sections[..image.sections.partition_point(|section| section.address <= address)].iter().rev();
    let rounding = if image.is_linked() { 1 << address.trailing_zeros().min(16) } else { 1 };
    let is_inside = image.section_at(address).is_some_and(|section| section.address != address);
    let ended = before.filter(move |section| section.end() <= address).take(4);
    // Rounding passes only padding, but the end of `.data` may be rounded up to a word past a tiny `.bss`.
    let last_end = ended.clone().filter(|section| section.size > 0).map(|section| section.end()).next().unwrap_or(0);
    let is_near = move |end: u64| end >= last_end || address - end < image.pointer_size.into();
    ended.take_while(move |section| address - section.end() < rounding && !is_inside && is_near(section.end()))
}

/// The section that begins at an address.
fn opened<'a>(program: &Program<'a>, side: Side, address: u64) -> Option<&'a Section<'a>> {
    program.graphs[side].image.section_at(address).filter(|section| section.address == address)
}

/// Both are the end of one section, as `_edata` and `__stop_NAME` are, and not the first things of the next.
pub fn section_edge(program: &Program, question: &Question) -> Option<Verdict> {
    let (graphs, addresses) = (&program.graphs, question.addresses);
    // One end rounds up to one address.
    let is_on_both = |section: &&Section| {
        let mut others = closed(program, Side::B, addresses[1]);
        others.any(|it| it.name == section.name && (it.end() != section.end() || addresses[0] == addresses[1]))
    };
    let mut ended = closed(program, Side::A, addresses[0]).filter(is_on_both).peekable();
    let atoms = both(|side| graphs[side].layout.index_at(addresses[side]));
    let both_are = |test: fn(&crate::graph::Graph, usize) -> bool| {
        Side::both().all(|side| atoms[side].is_some_and(|atom| test(&graphs[side], atom)))
    };
    let Some((references, holder)) = question.references() else {
        let may_be_things = match question.reader {
            Reader::Symbol => both_are(|this, atom| this.atom(atom).is_code()),
            Reader::Home | Reader::Value
                if Side::both().all(|side| super::outside::is_in_object(program, side, addresses[side])) =>
            {
                return None;
            }
            _ => {
                both_are(|this, atom| this.is_landmark(atom) && (this.atom(atom).is_code() || !this.image.is_linked()))
            }
        };
        let has_label = !matches!(question.reader, Reader::Symbol) && bear_one_label(program, addresses);
        return (!program.unmoved && (ended.peek().is_some() && !may_be_things || has_label)).then_some(Verdict::Same);
    };
    if !question.has_equal_addends() || !matches!(references[0].usage, Usage::Address | Usage::Table | Usage::Maybe) {
        return None;
    }
    if program.ends_clone_table(references, holder) {
        return Some(Verdict::Assumed(Assumption::OutsideBase));
    }
    if Side::both().any(|side| program.thing_at(side, addresses[side]).is_none()) {
        let is_end = ended.peek().is_some();
        if bear_one_label(program, addresses) || is_end && !program.may_replace_zeros(addresses) {
            return Some(Verdict::Same);
        }
    }
    // Code may load both bounds from the GOT. A thing at the end would have a second slot with that address.
    let gots = both(|side| graphs[side].section(holder.matched.atoms[side] as usize));
    let slots = |side: Side, address: u64| {
        Reference::within(&graphs[side].layout.references, gots[side].address..gots[side].end())
            .iter()
            .filter(|slot| slot.target == address)
            .count()
    };
    let is_slot_of = |list: &Section| {
        gots[0].is_linker_made()
            && list.role == Role::Table
            && slots(Side::A, list.address) > 0
            && Side::both().any(|side| slots(side, addresses[side]) == 1)
    };
    let is_clone_table =
        |section: &Section| section.role == Role::Variable && program.is_end_of_empty_list(references[0], holder);
    ended
        .any(|section| bounds(section, references[0], holder) || is_slot_of(section) || is_clone_table(section))
        .then_some(Verdict::Assumed(Assumption::OutsideBase))
}

/// Whether the holder uses an address as the bound of a section.
fn bounds(section: &Section, reference: &Reference, holder: &Holder) -> bool {
    let is_measured = |it: &Reference| holder.uses(it).is_none_or(|uses| uses.is_measured());
    let is_list = section.is_ordered() || section.role == Role::Table;
    let mut starts = holder.others_into(reference, section.address..section.address + 1);
    starts.any(|it| it.usage != Usage::Derived) && (is_list || holder.is_code() && is_measured(reference))
}

fn bear_one_label(program: &Program, addresses: [u64; 2]) -> bool {
    let is_between = |side: Side| {
        program.graphs[side].image.section_at(addresses[side]).is_none_or(|section| section.address == addresses[side])
    };
    let [a, b] = both(|side| program.graphs[side].labels_at(addresses[side]));
    program.graphs[0].image.is_linked() && Side::both().all(is_between) && a.iter().any(|label| b.contains(label))
}

/// A symbol with no size marks the start of one section, the end of one changed thing, or unused zeros.
pub fn label(program: &Program, question: &Question) -> Option<Verdict> {
    let (graphs, addresses) = (&program.graphs, question.addresses);
    if !matches!(question.reader, Reader::Symbol) || program.unmoved {
        return None;
    }
    let agree = |[a, b]: [Option<u64>; 2]| a.is_some() && a == b;
    let key = |section: Option<&Section>| section.map(|section| crate::util::digest::digest(&section.name));
    let start = |side: Side| {
        // `__bss_start` is where the section before ends, whichever that is.
        let sections = &graphs[side].image.sections;
        let next = sections.windows(2).find(|pair| pair[0].end() == addresses[side]).map(|pair| &pair[1]);
        key(opened(program, side, addresses[side]).or(next)).filter(|_| graphs[side].image.is_linked())
    };
    let changed_end = |side: Side| {
        let span = program.places[side].at(addresses[side].wrapping_sub(1))?;
        (span.end == addresses[side] && span.fate != Fate::Same).then_some(span.canonical)
    };
    let unused_zeros = |side: Side| {
        key(graphs[side].image.section_at(addresses[side]))
            .filter(|_| program.thing_at(side, addresses[side]).is_none())
    };
    // mold's `_TLS_MODULE_BASE_`. The block may take no room of its own among the sections.
    let starts_block = |side: Side| graphs[side].image.marks.tls.is_some_and(|it| it.start == addresses[side]);
    (Side::both().all(starts_block) || agree(both(start)) || agree(both(changed_end)) || agree(both(unused_zeros)))
        .then_some(Verdict::Same)
}

#[derive(PartialEq)]
enum Follower {
    Vtable,
    TypeInfo,
    Variable,
}

/// Both are the end of one vtable without functions, which is where the objects of its class point.
pub fn vtable_end(program: &Program, question: &Question) -> Option<Verdict> {
    let (addresses, (references, holder)) = (question.addresses, question.references()?);
    let is_named =
        |atom: usize, prefix: &[u8]| program.graphs[0].identity(atom).is_some_and(|it| it.starts_with(prefix));
    let ends_vtable = |it: &Match| {
        [b"_ZTV", b"_ZTC"].iter().any(|prefix| is_named(it.atoms[0] as usize, *prefix))
            && both(|side| it.ranges[side].end) == addresses
    };
    // A VTT holds only what objects point at.
    if is_named(holder.atom(), b"_ZTT")
        && question.has_equal_addends()
        && program.match_at(addresses.map(|it| it.wrapping_sub(1))).is_some_and(ends_vtable)
    {
        return Some(Verdict::Same);
    }
    let is_end = question.has_equal_addends()
        && matches!(references[0].usage, Usage::Address | Usage::Maybe | Usage::Derived)
        && program.ended_vtables(addresses).is_some()
        && program.match_at(addresses.map(|it| it - 1)).is_some();
    // The addresses are also the starts of what follows. An edit can only name another thing of the same sort.
    let follower = |side: Side| {
        let this = &program.graphs[side];
        let atom = program.thing_at(side, addresses[side]).and(this.layout.index_at(addresses[side]))?;
        Some(match this.class_name(atom) {
            None => Follower::Variable,
            Some((_, 0)) => Follower::TypeInfo,
            Some(_) => Follower::Vtable,
        })
    };
    // Objects point past the header of a vtable. Its start is only good for a slot, or for adding to.
    let may_mean_start = || {
        program.graphs[0].section(holder.atom()).is_linker_made()
            || holder
                .uses(references[0])
                .is_none_or(|it| it.is_advanced || it.is_indexed || it.is_partial || !it.offsets.is_empty())
    };
    is_end.then(|| match both(follower) {
        [Some(one), Some(other)] if one == other && (one != Follower::Vtable || may_mean_start()) => {
            Verdict::Open(Doubt::Base)
        }
        _ => Verdict::Assumed(Assumption::OutsideBase),
    })
}

impl Program<'_> {
    /// The vtables of one class, without functions, that end at two addresses.
    pub(in crate::program) fn ended_vtables(&self, addresses: [u64; 2]) -> Option<[usize; 2]> {
        let graphs = &self.graphs;
        let atoms = [graphs[0].bare_vtable_before(addresses[0])?, graphs[1].bare_vtable_before(addresses[1])?];
        (graphs[0].class_name(atoms[0]) == graphs[1].class_name(atoms[1])).then_some(atoms)
    }
}
