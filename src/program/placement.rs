//! Addresses that a linker script or a flag chose, which show as gaps that no alignment explains.
//!
//! A boot loader or a processor may know such an address, so it may not change at all.

use super::{Match, Program};
use crate::image::{Image, Linkage, Purpose, Section};
use crate::model::difference::InProgram;
use crate::model::{Class, Draft, Kind};
use crate::util::Side;
use crate::util::sequence::{Ties, both, pair_by};
use crate::util::text::lossy;

const PAGE: u64 = 4096;
const LARGEST_PAGE: u64 = 1 << 16;
/// A script may align a section by this much, though its contents ask for less.
const SLACK: u64 = 16;
/// A linker may go on from where the file's bytes ended, which is before so many sections of zeros.
const ZERO_SECTIONS: usize = 3;
/// Within a section, a smaller change of a gap may be a linker's stub or filler.
const LARGE_GAP: u64 = 64;

/// A section, and those that lie before it.
#[derive(Clone, Copy)]
struct Placed<'p, 'a> {
    section: &'a Section<'a>,
    earlier: &'p [&'a Section<'a>],
}

impl Placed<'_, '_> {
    fn gap(&self) -> u64 {
        self.earlier.last().map_or(0, |it| self.section.address.saturating_sub(it.end()))
    }

    /// Whether it follows an earlier section at once, or at the same offset in a later page.
    fn is_natural(&self, image: &Image) -> bool {
        let start = self.section.address;
        let follows = |it: &&Section| start.wrapping_sub(it.end()) % PAGE < self.section.align.max(it.align).max(SLACK);
        // GNU ld moves sections up until RELRO ends with a page.
        image.relro.as_ref().is_some_and(|it| (it.start..=it.end).contains(&start))
            || start.is_multiple_of(PAGE)
            || self.earlier.is_empty()
            || self.earlier.iter().rev().take(1 + ZERO_SECTIONS).any(follows)
    }
}

pub fn compare(program: &Program) -> Vec<Draft> {
    if program.graphs[0].image.linkage != Linkage::Fixed {
        return Vec::new();
    }
    [of_sections(program.images()), of_stored(program.images()), of_things(program)].into_iter().flatten().collect()
}

fn draft(name: String, addresses: [u64; 2]) -> Draft {
    Draft::new(Class::Unknown, Kind::Section, format!("the address that was chosen for {name}"), InProgram::Fact)
        .values(addresses.map(|it| format!("{it:#x}")))
}

/// Whether neither a constant distance nor one alignment leads to both addresses, after these gaps.
fn is_unexplained([a, b]: [u64; 2], gaps: [u64; 2], align: u64) -> bool {
    let alignment = 1u64.checked_shl((a | b).trailing_zeros());
    // Where what comes before ends at one address, nothing pushed it.
    let is_unpushed = a.wrapping_sub(gaps[0]) == b.wrapping_sub(gaps[1]);
    a != b
        && (is_unpushed || gaps[0].abs_diff(gaps[1]) >= align.max(SLACK))
        && alignment.is_some_and(|it| gaps[0].max(gaps[1]) >= it)
}

fn of_stored([a, b]: [&Image; 2]) -> Option<Draft> {
    let pairs = a.stored.iter().zip(&b.stored).filter(|_| a.stored.len() == b.stored.len());
    let mut places = pairs.map(|(a, b)| ([a.address, b.address], [a.gap, b.gap], a.align));
    places
        .find(|&(addresses, gaps, align)| is_unexplained(addresses, gaps, align))
        .map(|it| draft("storing a segment".into(), it.0))
}

fn of_sections(images: [&Image; 2]) -> Option<Draft> {
    let takes_room = |it: &&Section| it.size > 0 && !(it.purpose == Purpose::ThreadLocal && it.data.is_empty());
    let sections = images.map(|image| image.sections.iter().filter(takes_room).collect::<Vec<_>>());
    let mut placed = both(|side| {
        let all = sections[side].iter().enumerate();
        all.map(|(at, section)| Placed { section, earlier: &sections[side][..at] }).collect::<Vec<_>>()
    });
    // Only headers lie before the first section. A move by whole pages is that of its segment, which has its own finding.
    let is_first_moved = |[a, b]: &[Placed; 2]| {
        a.earlier.is_empty()
            && b.earlier.is_empty()
            && images[0].header_size.is_some_and(|size| images[1].header_size == Some(size))
            && a.section.address % LARGEST_PAGE != b.section.address % LARGEST_PAGE
    };
    let is_chosen = |pair: &[Placed; 2]| {
        is_first_moved(pair)
            || is_unexplained(pair.map(|it| it.section.address), pair.map(|it| it.gap()), pair[0].section.align)
                && !Side::both().all(|side| pair[side].is_natural(images[side]))
    };
    let pairs = pair_by(&mut placed, Ties::InOrder, |_, it| Some(&it.section.name));
    // What follows the first moves with it.
    let pair = pairs.into_iter().filter(is_chosen).min_by_key(|it| it[0].section.address)?;
    Some(draft(lossy(&pair[0].section.name), pair.map(|it| it.section.address)))
}

/// A script can also set the address within a section.
fn of_things(program: &Program) -> Option<Draft> {
    (!program.unmoved).then_some(())?;
    let this = &program.graphs[0];
    let things: Vec<&Match> = (0..this.layout.atoms.len()).filter_map(|atom| program.mate(Side::A, atom)).collect();
    let is_chosen = |&&[before, thing]: &&[&Match; 2]| {
        let ([first, second], section) =
            ([before, thing].map(|it| it.atoms[0] as usize), this.section(thing.atoms[0] as usize));
        let gaps = both(|side| thing.ranges[side].start.checked_sub(before.ranges[side].end));
        let is_empty = |side: Side| {
            (before.atoms[side] + 1..thing.atoms[side]).all(|it| {
                program.mate(side, it as usize).is_none()
                    && program.graphs[side].is_blank(program.graphs[side].atom(it as usize).range())
            })
        };
        let is_changed = |gaps @ [a, b]: [u64; 2]| {
            a.abs_diff(b) >= section.align.max(LARGE_GAP)
                || before.shift() == 0 && a.min(b) >= LARGE_GAP && is_unexplained(thing.starts(), gaps, section.align)
        };
        matches!(gaps, [Some(a), Some(b)] if is_changed([a, b]))
            && !section.data.is_empty()
            && this.atom(first).section == this.atom(second).section
            && [first, second].iter().all(|&it| this.atom(it).named)
            && Side::both().all(is_empty)
            && !program.is_relinked()
    };
    let [_, thing] = things.array_windows().find(is_chosen)?;
    Some(draft(this.name(thing.atoms[0] as usize), thing.starts()))
}
