//! Whether an address of one side and an address of the other stand for the same place.
//!
//! The check goes forward from the pairing. Asking instead which symbol holds an address would
//! confuse the end of one object with the start of the next.

use super::shape::Likeness;
use super::{Match, Program};
use crate::arch::{Reference, Usage};
use crate::graph::AtomKind;
use crate::image::{Linkage, Role, Symbol, SymbolKind};
use crate::runtime::names::stem;
use crate::util::Side;
use crate::util::digest::digest;
use crate::util::sequence::both;
use std::sync::atomic::Ordering::Relaxed;

/// How far outside its object the base of an indexed operand may lie.
const MOST_BIAS: u64 = 512;

impl<'a> Program<'a> {
    pub(super) fn references(&self, indices: [usize; 2]) -> [&Reference; 2] {
        both(|side| &self.graphs[side].layout.references[indices[side]])
    }

    /// The match under which two addresses correspond.
    pub(super) fn match_at(&self, [a, b]: [u64; 2]) -> Option<&Match> {
        let corresponds = |matched: &&Match| {
            a.wrapping_sub(matched.ranges[0].start) == b.wrapping_sub(matched.ranges[1].start)
                && matched.ranges[1].contains(&b)
        };
        let first = self.graphs[0].layout.index_at(a)?;
        self.mate(Side::A, first).filter(corresponds).or_else(|| {
            let second = self.graphs[1].layout.index_at(b)?;
            let holds_first = |matched: &&Match| matched.ranges[0].contains(&a) && self.graphs[0].is_literal(first);
            let copy = || self.copies.get(&[first as u32, second as u32]).map(|&copy| &self.matches[copy as usize]);
            self.mate(Side::B, second).filter(corresponds).filter(holds_first).or_else(|| copy().filter(corresponds))
        })
    }

    fn same_symbol(&self, addresses: [u64; 2]) -> bool {
        let [Some((a, addend_a)), Some((b, addend_b))] =
            both(|side| self.graphs[side].image.symbol_at(addresses[side]))
        else {
            return false;
        };
        // A renaming is the symbol's own finding.
        let is_renamed =
            || stem(a.name) == stem(b.name) && !self.graphs[1].has_global(a.name) && !self.graphs[0].has_global(b.name);
        let versions = [(0, a), (1, b)].map(|(side, symbol)| self.graphs[side].image.version_of(symbol));
        addend_a == addend_b && (a.name == b.name && versions[0] == versions[1] || a.name != b.name && is_renamed())
    }

    fn same_place_exactly(&self, addresses: [u64; 2]) -> bool {
        let is_number = |side: Side| {
            self.graphs[side].image.section_at(addresses[side]).is_none()
                && self.graphs[side].image.symbol_at(addresses[side]).is_none()
        };
        if self.unmoved && addresses[0] == addresses[1] && self.graphs[0].image.symbol_at(addresses[0]).is_none() {
            return true;
        }
        self.match_at(addresses).is_some()
            || self.same_symbol(addresses)
            || addresses[0] == addresses[1] && is_number(Side::A) && is_number(Side::B)
    }

    pub(super) fn agree_exactly(&self, [a, b]: [&Reference; 2]) -> bool {
        let same = a.addend == b.addend && self.same_place_exactly([a.target, b.target]);
        if same && a.usage == Usage::Maybe && a.target != b.target {
            self.guess();
        }
        same
    }

    fn guess(&self) {
        if self.graphs[0].image.linkage == Linkage::Fixed && !self.guessed_pointers.load(Relaxed) {
            self.guessed_pointers.store(true, Relaxed);
        }
    }

    /// The rules for references that do not simply lead into paired atoms. `holder` is their match.
    pub(super) fn agree_loosely(&self, references @ [a, b]: [&Reference; 2], holder: u32) -> bool {
        let targets = [a.target, b.target];
        let written = |side: Side| self.graphs[side].image.bytes(references[side].at..references[side].end());
        if a.usage == Usage::Maybe && b.usage == Usage::Maybe && written(Side::A) == written(Side::B) {
            self.guess();
            return true;
        }
        // In an object, an address outside its section is the section's edge plus an addend.
        let exact = both(|side| targets[side].wrapping_add_signed(references[side].addend.into()));
        let are_offsets = !self.graphs[0].image.is_linked()
            && Side::both().all(|side| self.graphs[side].image.section_at(targets[side]).is_some());
        if a.addend != b.addend && !are_offsets {
            return false;
        }
        if a.addend == b.addend && (self.in_same_table(targets) || self.in_changed_function(targets)) {
            return true;
        }
        if !matches!(a.usage, Usage::Address | Usage::Table | Usage::Maybe) {
            return false;
        }
        let Some(holder) = self.matches.get(holder as usize) else { return false };
        let neighbours = self.graphs[0].layout.references_from(
            holder.atoms[0] as usize,
            a.at.saturating_sub(4096).max(holder.ranges[0].start)..holder.ranges[0].end.min(a.at + 4096),
        );
        let holds_code = self.graphs[0].atom(holder.atoms[0] as usize).is_code();
        let atoms = both(|side| {
            self.graphs[side]
                .layout
                .index_at(exact[side])
                .filter(|&atom| self.graphs[side].atom(atom).start == exact[side])
        });
        let both_are = |test: &dyn Fn(Side, usize) -> bool| {
            Side::both().all(|side| atoms[side].is_some_and(|atom| test(side, atom)))
        };
        let needs_evidence = both_are(&|side, atom| {
            self.graphs[side].is_literal(atom)
                && !self.is_padding(side, atom, self.graphs[side].atom(atom).range())
                && self.starts_literal(side, atom)
        }) || are_offsets && both_are(&|side, atom| self.graphs[side].atom(atom).named);
        let accepts = |anchor: usize, is_end: bool| {
            let atom = self.graphs[0].atom(anchor);
            let is_used = |interior: u64| {
                neighbours
                    .iter()
                    .any(|other| other.at != a.at && (atom.start + interior..atom.end).contains(&other.target))
            };
            match atom.is_code() {
                // A jump table's unreachable arm, or the label at the end of a function.
                true => {
                    is_end
                        && (is_used(1)
                            || holder.atoms[0] as usize == anchor
                            || !holds_code
                                && self.matches.get(holder.parent as usize).is_some_and(|user| {
                                    user.atoms[0] as usize == anchor
                                        && !self.graphs[0].is_landmark(holder.atoms[0] as usize)
                                }))
                }
                false if self.graphs[0].is_literal(anchor) => holds_code && is_used(0) && !needs_evidence,
                false => (is_end || holds_code) && (!needs_evidence || is_used(0) && (are_offsets || holds_code)),
            }
        };
        self.beside_paired_atoms(if are_offsets { exact } else { targets }, accepts)
            || a.addend == b.addend && self.at_same_boundary(targets)
    }

    /// Whether a literal begins where it was cut, and is not the tail of what precedes it.
    fn starts_literal(&self, side: Side, atom: usize) -> bool {
        let (side, start) = (&self.graphs[side], self.graphs[side].atom(atom).start);
        side.atom(atom).kind == AtomKind::Literal
            || side.text(atom).is_some()
                && (side.has_rust
                    || side
                        .image
                        .word(start.wrapping_sub(1), 1)
                        .is_none_or(|byte| byte == 0 || atom > 0 && side.atom(atom - 1).named))
            || !side.layout.references_of(atom).is_empty()
    }

    /// Whether two addresses lie at the same small distance outside paired atoms that `accepts` allows.
    fn beside_paired_atoms(&self, [a, b]: [u64; 2], accepts: impl Fn(usize, bool) -> bool) -> bool {
        let atoms = &self.graphs[0].layout.atoms;
        let (after, before) =
            (atoms.partition_point(|atom| atom.start <= a), atoms.partition_point(|atom| atom.end <= a));
        let following =
            (after..atoms.len()).map(|at| (at, atoms[at].start)).take_while(|&(_, start)| start - a <= MOST_BIAS);
        let preceding =
            (0..before).rev().map(|at| (at, atoms[at].end - 1)).take_while(|&(_, last)| a - last <= MOST_BIAS / 8);
        preceding.chain(following).any(|(anchor, inside)| {
            self.match_at([inside, b.wrapping_add(inside.wrapping_sub(a))]).is_some()
                && accepts(anchor, inside + 1 == a)
        })
    }

    fn in_same_table(&self, addresses: [u64; 2]) -> bool {
        let [Some(a), Some(b)] = both(|side| self.graphs[side].image.section_at(addresses[side])) else { return false };
        let same_offset =
            addresses[0] - a.address == addresses[1] - b.address || a.end() - addresses[0] == b.end() - addresses[1];
        let has_no_atoms = Side::both().all(|side| self.graphs[side].layout.index_at(addresses[side]).is_none());
        a.name == b.name && same_offset && (a.role == Role::Table || has_no_atoms)
    }

    /// A changed function owns the offsets into it.
    fn in_changed_function(&self, addresses: [u64; 2]) -> bool {
        let inside = |side: Side| {
            self.graphs[side]
                .layout
                .index_at(addresses[side].wrapping_sub(1))
                .filter(|&atom| self.graphs[side].atom(atom).kind == AtomKind::Function)
        };
        let [Some(a), Some(b)] = both(inside) else { return false };
        let is_entry = |side: Side| {
            self.graphs[side].layout.atom_at(addresses[side]).is_some_and(|atom| atom.start == addresses[side])
        };
        self.mates[0][a] == self.mates[1][b]
            && self.mate(Side::A, a).is_some_and(|matched| matched.likeness == Likeness::Different)
            && !is_entry(Side::A)
            && !is_entry(Side::B)
    }

    /// Whether both addresses mark the end of one section, as `_edata` does, or bear one such label.
    fn at_same_boundary(&self, addresses: [u64; 2]) -> bool {
        let closed = |side: Side| {
            let (sections, address) = (&self.graphs[side].image.sections, addresses[side]);
            let before = sections[..sections.partition_point(|section| section.address <= address)]
                .iter()
                .rev()
                .filter(move |section| section.end() <= address);
            let rounding = if self.graphs[side].image.is_linked() { 1 << address.trailing_zeros().min(16) } else { 1 };
            let is_inside =
                self.graphs[side].image.section_at(address).is_some_and(|section| section.address != address);
            before
                .take(4)
                .take_while(move |section| address - section.end() < rounding && !is_inside)
                .map(|section| &section.name)
        };
        let is_start = |side: Side| {
            self.graphs[side].image.section_at(addresses[side]).is_none_or(|section| section.address == addresses[side])
        };
        let labels = both(|side| self.graphs[side].labels_at(addresses[side]));
        let is_function =
            |side: Side| self.graphs[side].layout.atom_at(addresses[side]).is_some_and(|atom| atom.is_code());
        !(is_function(Side::A) && is_function(Side::B))
            && closed(Side::A).any(|name| closed(Side::B).any(|other| other == name))
            || self.graphs[0].image.is_linked()
                && is_start(Side::A)
                && is_start(Side::B)
                && labels[0].iter().any(|label| labels[1].contains(label))
    }

    /// Whether two addresses hold equal constants, of which any copy will do.
    fn same_constant(&self, addresses: [u64; 2]) -> bool {
        let constant = |side: Side| {
            let this = &self.graphs[side];
            let atom =
                this.layout.index_at(addresses[side]).filter(|&atom| this.section(atom).role == Role::Constant)?;
            let is_plain = !self.unmoved && this.layout.references_of(atom).iter().all(Reference::is_tentative);
            let string = this.string_at(addresses[side]).filter(|text| {
                !text.is_empty() || is_plain && self.is_padding(side, atom, addresses[side]..this.atom(atom).end)
            });
            match this.identity(atom) {
                None => string.map(digest),
                Some(name) => {
                    is_plain.then(|| digest((stem(name), this.bytes(atom), addresses[side] - this.atom(atom).start)))
                }
            }
        };
        constant(Side::A).is_some_and(|content| constant(Side::B) == Some(content))
    }

    /// Whether addresses in a symbol, a note or debug information stand for one place.
    pub fn same_place(&self, addresses: [u64; 2]) -> bool {
        let is_unpaired = |side: Side| {
            self.graphs[side].layout.index_at(addresses[side]).is_none_or(|atom| !self.graphs[side].is_landmark(atom))
        };
        self.same_place_exactly(addresses)
            || self.same_constant(addresses)
            || self.in_same_table(addresses)
            || self.in_changed_function(addresses)
            || (is_unpaired(Side::A) || is_unpaired(Side::B) || self.graphs[0].image.is_linked())
                && self.at_same_boundary(addresses)
            || self.beside_paired_atoms(addresses, |anchor, is_end| {
                is_end && (is_unpaired(Side::A) || is_unpaired(Side::B) || self.is_past_end_plausible(anchor))
            })
    }

    /// Like `same_place`, for a computed value, which may be the base of an indexed operand.
    pub fn same_value(&self, addresses: [u64; 2]) -> bool {
        self.same_place(addresses)
            || self.beside_paired_atoms(addresses, |anchor, _| self.graphs[0].atom(anchor).kind == AtomKind::Object)
    }

    /// Like `same_value`, for where a variable lies. One that lies in a named object is not beside another.
    pub fn same_home(&self, addresses: [u64; 2]) -> bool {
        let is_object = |side: Side| {
            let (this, address) = (&self.graphs[side], addresses[side]);
            // A variable with no size only shares its address.
            let is_empty =
                |symbol: &Symbol| (symbol.address, symbol.size, symbol.kind) == (address, 0, SymbolKind::Object);
            this.layout.atom_at(address).is_some_and(|atom| atom.named && !atom.is_code())
                && !this.image.symbols.iter().any(is_empty)
        };
        self.same_place_exactly(addresses)
            || self.same_constant(addresses)
            || self.same_value(addresses) && !(is_object(Side::A) && is_object(Side::B))
    }

    fn is_past_end_plausible(&self, anchor: usize) -> bool {
        self.graphs[0].image.is_linked() && self.graphs[0].atom(anchor).kind == AtomKind::Whole
    }

    /// A digest that is likely equal for addresses that stand for one place. It guides pairing, and proves nothing.
    pub fn hint(&self, side: Side, address: u64) -> u64 {
        let this = &self.graphs[side];
        if let Some((symbol, addend)) = this.image.symbol_at(address) {
            return digest((symbol.name, addend));
        }
        let Some(atom) = this.layout.index_at(address) else { return 0 };
        match self.mate(side, atom) {
            _ if self.unmoved => address,
            _ if let Some(text) = this.string_at(address).filter(|text| !text.is_empty() && this.is_literal(atom)) => {
                digest(text)
            }
            Some(matched) => matched.ranges[0].start.wrapping_add(address - matched.ranges[side].start),
            None => 1,
        }
    }
}
